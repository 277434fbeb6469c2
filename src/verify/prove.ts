import { oldTestFails, unproven } from '../contract/checks/evidence.ts';
import { Undecidable } from '../core/errors.ts';
import type { Test } from '../core/facts/tests.ts';
import { clip, plural } from '../core/text.ts';
import { fileTypeOf } from '../languages/index.ts';
import { hasFile } from '../languages/modules/system.ts';
import { filesIn } from '../project/files.ts';
import { treeOf } from '../project/tree.ts';
import { isAmong } from '../session/runs/runs.ts';
import type { Outcome } from './cases.ts';
import { type ChangedTests, changedTestsOf } from './changed-tests.ts';
import { type Conclusion, idle, type Remark, undecided } from './conclusion.ts';
import type { ChangedFile, VerifyContext } from './context.ts';
import { runTests } from './run-tests.ts';
import { type ScratchCopy, withScratchCopy } from './scratch-copy.ts';
import { isCode, isInert, ownerOf, type Selection } from './select.ts';
import { type Suite, suitesAmong } from './suites.ts';

/** No language takes this for code. */
const UNLOADABLE = ') not code (\n';
const MAX_NAME = 80;

interface Trial {
  context: VerifyContext;
  selection: Selection;
  suites: readonly Suite[];
  copy: ScratchCopy;
  /** What changed of the production code and its data, and of the tests and theirs. */
  code: readonly ChangedFile[];
  testSide: readonly ChangedFile[];
  /** In the work tree. */
  outcomes: readonly Outcome[];
}

export interface Proof extends Conclusion {
  /** The test files that pass now, and fail on the old code. */
  redBefore?: string[];
}

export async function proofConclusion(
  parts: Pick<Trial, 'context' | 'selection' | 'suites' | 'outcomes'>,
): Promise<Proof> {
  const { context, suites } = parts;
  const live = context.changed.filter(({ path }) => !isInert(path, context));
  const testSide = live.filter(({ path, role }) => role !== 'source' || ownerOf(path) !== path);
  // Both sides run on what is installed now, so they get the manifests that go with it.
  const code = live.filter((file) => !testSide.includes(file) && !fileTypeOf(file.path)?.manifest);
  const isTest = (path: string) => suites.some(({ tests }) => tests.includes(path));
  const isRemovedTest = (path: string) =>
    !context.snapshot.has(path) && context.roleOf(path) === 'test' && isCode(path);
  const candidates = [...testSide.map(({ path }) => ownerOf(path)), ...(context.policy.task?.anchors ?? [])];
  const paths = [...new Set(candidates)].filter((path) => isTest(path) || isRemovedTest(path));
  if (!code[0] || !paths[0]) return idle('code and tests did not both change');

  const changed = await changedTestsOf(context, paths);
  try {
    await refuseAbsolutePaths(parts);
    return await withScratchCopy(context, async (copy) => {
      const trial = { ...parts, copy, code, testSide };
      const proof = await newTestsOnOldCode(changed, trial);
      return { ...proof, remarks: [...proof.remarks, ...(await oldTestsOnNewCode(changed, trial))] };
    });
  } catch (error) {
    if (error instanceof Undecidable) return undecided(paths[0], `no proof: ${error.message}`);
    throw error;
  }
}

async function refuseAbsolutePaths({ context, selection }: Pick<Trial, 'context' | 'selection'>): Promise<void> {
  const { repo, snapshot, files } = context;
  const settings = [...snapshot.keys()].filter(
    (path) => fileTypeOf(path)?.manifest && fileTypeOf(path)?.family !== 'ci',
  );
  // A root such as `/app` is also part of many a relative path.
  const namesRoot = (text = '') =>
    text
      .split(`${repo.root}/`)
      .slice(0, -1)
      .some((before) => /(?:['"`=\s>]|file:\/*)$/.test(before));
  const holder = [...settings, ...selection.imports.all].find((path) => namesRoot(files.read(path)));
  if (holder) throw new Undecidable(`${holder} names the real tree by its full path, so a copy cannot be kept apart`);
}

async function newTestsOnOldCode(changed: readonly ChangedTests[], trial: Trial): Promise<Proof> {
  const { context, copy, code, outcomes } = trial;
  const fresh = changed.filter(({ path, added }) => context.snapshot.has(path) && added?.length !== 0);
  const [first] = fresh;
  if (!first) return idle('no test is new or changed');
  const isFresh = (outcome: Outcome) => fresh.some((file) => isOneOf(outcome, file.path, file.added, file.all));
  const passing = outcomes.filter((outcome) => outcome.state === 'passed' && isFresh(outcome));
  if (passing.length === 0) return undecided(first.path, 'no proof: no new or changed test passes', 'input');

  const paths = [...new Set(passing.map(({ file }) => file))];
  const before = await copy.withFiles(oldTexts(code), () => runInCopy(paths, 'On the old code:', trial));
  const failing = passing.filter((test) => before.some((old) => old.state === 'failed' && covers(old, test)));
  if (failing[0]) {
    await requirePassInCopy(failing, trial);
    const summary = `${failing.length} of ${plural(passing.length, 'new or changed test')} failed on the old code`;
    return { remarks: [], gaps: [], summary, redBefore: [...new Set(failing.map(({ file }) => file))] };
  }
  if (!passing.some((test) => before.some((old) => old.state === 'passed' && covers(old, test))))
    throw new Undecidable('the tests did not run in the copy');
  await requireCopyInUse(paths, trial);
  const line = first.added?.[0]?.line ?? 1;
  const message =
    passing.length === 1
      ? `${clip(passing[0]?.name ?? '', MAX_NAME)} passes on the old code too`
      : `all ${passing.length} new or changed tests pass on the old code too`;
  return {
    remarks: [{ rule: unproven, file: first.path, line, anchor: '', message }],
    gaps: [],
    summary: 'no new or changed test failed on the old code',
  };
}

async function oldTestsOnNewCode(changed: readonly ChangedTests[], trial: Trial): Promise<Remark[]> {
  const { copy, code, testSide } = trial;
  const rewritten = changed.filter(
    ({ path, lost }) =>
      lost?.length !== 0 && testSide.some((file) => ownerOf(file.path) === path && file.before !== null),
  );
  if (rewritten.length === 0) return [];
  const paths = rewritten.map(({ path }) => path);
  const run = (files: readonly ChangedFile[], purpose: string) =>
    copy.withFiles(oldTexts(files), () => runInCopy(paths, purpose, trial));
  const failed = (await run(testSide, 'In their old form:')).filter(({ state }) => state === 'failed');
  if (failed.length === 0) return [];
  // A test that cannot pass in the copy shows nothing by failing there.
  const asItWas = await run([...testSide, ...code], 'As they were:');
  if (!asItWas.some(({ state }) => state === 'passed')) {
    await requirePassInCopy(
      trial.outcomes.filter(({ file, state }) => paths.includes(file) && state === 'passed'),
      trial,
    );
  }
  return rewritten.flatMap((file) => remarksOnOldForms(file, failed));
}

function remarksOnOldForms({ path, lost, all }: ChangedTests, failed: readonly Outcome[]): Remark[] {
  const remark = (name: string, line: number, { cause }: Outcome): Remark => ({
    rule: oldTestFails,
    file: path,
    line,
    anchor: name,
    message: `the old form of ${clip(name, MAX_NAME) || 'this file'} fails on the new code: ${cause}`,
  });
  if (!lost) return failed.filter(({ file }) => file === path).map((outcome) => remark(outcome.name, 1, outcome));
  return lost.flatMap((test) => {
    const outcome = failed.find((each) =>
      each.name ? each.file === path && isNamed(each, test) : covers(each, { ...each, file: path }),
    );
    const line = all.find(({ title }) => title === test.title)?.line ?? 1;
    return outcome ? remark([...test.path, test.title].filter(Boolean).join(' > '), line, outcome) : [];
  });
}

/** A failure on the old code counts only if the copy is not what caused it. */
async function requirePassInCopy(tests: readonly Outcome[], trial: Trial): Promise<void> {
  const again = await runInCopy([...new Set(tests.map(({ file }) => file))], 'In the copy:', trial);
  if (tests.some((test) => again.some((each) => each.state === 'passed' && covers(each, test)))) return;
  const cause = again.find(({ state }) => state === 'failed')?.cause;
  throw new Undecidable(`the tests do not pass in a copy, which lacks ignored folders${cause ? `: ${cause}` : ''}`);
}

/** A pass on the old code counts only if that is the code that ran. Then making it unloadable must fail a test. */
async function requireCopyInUse(paths: readonly string[], trial: Trial): Promise<void> {
  const { selection, copy, code } = trial;
  const reached = selection.imports.reachedFrom(paths);
  const seesAll = paths.some((path) => selection.unbounded.has(path));
  const loaded = code.filter(({ path, after }) => after !== null && isCode(path) && (seesAll || reached.has(path)));
  if (loaded.length === 0) return;
  const spoiled = new Map(loaded.map(({ path }) => [path, UNLOADABLE]));
  const outcomes = await copy.withFiles(spoiled, () => runInCopy(paths, 'Checking the copy:', trial));
  if (outcomes.some(({ state }) => state === 'failed')) return;
  throw new Undecidable(
    `the tests do not load ${loaded[0]?.path} from the copy; a link, an install or a build may lead past it`,
  );
}

async function runInCopy(
  paths: readonly string[],
  purpose: string,
  { context, suites, copy }: Trial,
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const suite of withRestored(suites, paths, { context, copy })) {
    const tests = suite.tests.filter((test) => paths.includes(test));
    if (tests.length === 0) continue;
    const ran = await runTests(context, { suite, tests, measured: [], root: copy.root, purpose });
    if (ran.obstacle) throw new Undecidable(ran.obstacle);
    outcomes.push(...ran.outcomes);
  }
  return outcomes;
}

/** A test file that the change removed is in no suite yet. */
function withRestored(
  suites: readonly Suite[],
  paths: readonly string[],
  { context, copy: { root } }: Pick<Trial, 'context' | 'copy'>,
): Suite[] {
  const files = filesIn(treeOf({ ...context.repo, root }));
  return suitesAmong(
    [...new Set([...suites.flatMap(({ tests }) => tests), ...paths])].filter((path) => hasFile(files, path)),
    files,
  );
}

/** What is not text stays as it is now. */
function oldTexts(files: readonly ChangedFile[]): Map<string, string | null> {
  return new Map(
    files.flatMap(({ path, before }) => (before === null || typeof before === 'string' ? [[path, before]] : [])),
  );
}

/** A file that fails as a whole takes its tests with it, and in Go and Java those of its folder or module. */
function covers(outcome: Outcome, test: Outcome): boolean {
  if (!outcome.name) return outcome.file === test.file || /\.(?:go|java|kt)$/.test(outcome.file);
  const isSameOrInside = `${outcome.name} > `.startsWith(`${test.name} > `);
  return outcome.file === test.file && isSameOrInside;
}

/** A test with a computed title cannot be told from the others, and so counts. */
function isOneOf(outcome: Outcome, path: string, tests: readonly Test[] | undefined, all: readonly Test[]): boolean {
  if (outcome.file !== path) return false;
  return !tests || tests.some((test) => isNamed(outcome, test)) || !all.some((test) => isNamed(outcome, test));
}

function isNamed({ name }: Outcome, { title, line }: Test): boolean {
  return isAmong([{ name: name.replace(/\[.*\]$/, '') }, { name }], { names: [title], line });
}
