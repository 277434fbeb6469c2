import { isAbsolute, join, posix, relative, sep } from 'node:path';
import { showProgress } from '../cli/terminal.ts';
import { messageOf, Undecidable } from '../core/errors.ts';
import { foldersAbove, joinPath } from '../core/paths.ts';
import { oneLine, plural } from '../core/text.ts';
import { filesIn } from '../project/files.ts';
import { treeOf } from '../project/tree.ts';
import { keepResult, keptResult } from '../workspace/evidence.ts';
import { exists } from '../workspace/repo.ts';
import { runShell } from '../workspace/shell.ts';
import { keyOf } from '../workspace/snapshot.ts';
import { faultOutsideTests, type Outcome, outcomeOf } from './cases.ts';
import type { VerifyContext } from './context.ts';
import type { Job, Results } from './runners/runner.ts';
import { type Choice, isCode, isInert, namingAny, type Selection } from './select.ts';
import { removingAfter, withScratchFolder } from './tidy.ts';

/** A module of Gradle's need not have a build file of its own. */
const JVM_MODULE = /^(.*?)\/(?:pom\.xml$|build\.gradle(?:\.kts)?$|src\/(?:main|test)\/)/;

/** What came of running some tests of a suite. */
export interface Ran {
  outcomes: Outcome[];
  /** Why the outcomes are not the whole story. */
  obstacle?: string;
  /** For each measured file that the runner knows, whether each line that can run did. Or why that is not known. */
  coverage: Record<string, [line: number, ran: boolean][]> | string;
}

interface Request extends Choice {
  measured: readonly string[];
  /** Default: the work tree. */
  root?: string;
  purpose?: string;
}

/** Runs the tests, unless they have been run on all that they can see. */
export async function runOrRecall(context: VerifyContext, request: Request, selection: Selection): Promise<Ran> {
  const { repo, options, snapshot, restsOn } = context;
  const { suite, tests, measured } = request;
  const reached = selection.imports.reachedFrom(tests);
  const seesAll = tests.length === suite.tests.length || tests.some((test) => selection.unbounded.has(test));
  const named = new Set(
    context.changed.map(({ path }) => path).filter((path) => namingAny([path], reached, context).length > 0),
  );
  const isInput = (path: string) =>
    reached.has(path) || named.has(path) || (!isInert(path, context) && (seesAll || !isCode(path)));
  const inputs = [...snapshot].filter(([path]) => isInput(path)).sort();
  const key = keyOf(suite.runner.name, suite.folder, tests, measured, options.full, inputs);

  const kept = options.fresh ? undefined : keptResult<Ran>(repo, key);
  const generated = [...reached].filter((path) => !snapshot.has(path) && context.files.read(path) !== undefined);
  const unkept = [...generated, ...['.env', '.env.test', '.env.local'].map((name) => joinPath(suite.folder, name))];
  const own = new Set([...Object.keys(kept?.stamps ?? {}), ...unkept.map((path) => join(repo.root, path))]);
  const ran = kept?.value ?? (await runTests({ ...context, restsOn: own }, request));
  for (const path of own) restsOn.add(path);
  if (!kept && !ran.obstacle) context.toKeep.push(() => keepResult(repo, key, ran, own));
  return ran;
}

export async function runTests(context: VerifyContext, request: Request): Promise<Ran> {
  const { suite, tests, root = context.repo.root, purpose = 'Running' } = request;
  const { runner, folder } = suite;
  const title = oneLine(
    `${purpose} ${plural(tests.length, 'test file')} with ${runner.name}${folder && ` in ${folder}`}`,
  );
  const startedAt = Date.now();
  const tick = () => showProgress(`${title}… ${Math.round((Date.now() - startedAt) / 1000)} s`);
  const ticker = setInterval(tick, 1000);
  tick();
  try {
    const run = (scratch: string) => runner.run(jobOf(context, request, scratch));
    return ranFrom(await removingAfter(newOutputs(context, request), () => withScratchFolder(run)), request, root);
  } catch (error) {
    const obstacle =
      error instanceof Undecidable ? error.message : `${runner.name} could not be read: ${messageOf(error)}`;
    return { outcomes: [], obstacle, coverage: obstacle };
  } finally {
    clearInterval(ticker);
    showProgress('');
  }
}

/** What the runner is about to make in the work tree: in the suite's folder, and in any module's below it. */
function newOutputs({ repo, snapshot }: VerifyContext, { suite, root = repo.root }: Request): string[] {
  const modules = new Set([...snapshot.keys()].flatMap((path) => JVM_MODULE.exec(path)?.[1] ?? []));
  const folders = [suite.folder, ...[...modules].filter((module) => foldersAbove(module).includes(suite.folder))];
  const outputs = folders.flatMap((folder) => suite.runner.outputs?.map((name) => join(root, folder, name)) ?? []);
  return outputs.filter((path) => !exists(path));
}

function jobOf(
  context: VerifyContext,
  { suite, tests, measured, root = context.repo.root }: Request,
  scratch: string,
): Job {
  const { repo, options, restsOn } = context;
  const { folder } = suite;
  const cwd = join(root, folder);
  const local = (path: string) => posix.relative(`/${folder}`, `/${path}`);
  const chosen = new Set(tests);
  return {
    cwd,
    root,
    home: repo.root,
    folder,
    files: root === repo.root ? context.files : filesIn(treeOf({ ...context.repo, root })),
    tests: tests.map(local),
    others: suite.tests.filter((test) => !chosen.has(test)).map(local),
    withEndToEnd: options.full,
    measured: measured.map(local),
    scratch: (name) => join(scratch, name),
    dependOn: (path) => (path.startsWith(root) && root !== repo.root ? undefined : restsOn.add(path)),
    async exec(words, env) {
      // A runner that is killed leaves its temporary files where they are.
      const shell = { env: { TMPDIR: scratch, ...env }, keepsAll: true, leavesNothing: true };
      const run = await runShell('"$@"', words, cwd, options.timeout, shell);
      if (run.obstacle) throw new Undecidable(`${suite.runner.name}: ${run.obstacle}`);
      return run;
    },
  };
}

function ranFrom(results: Results, { suite, tests }: Request, root: string): Ran {
  const { runner, folder } = suite;
  const pathOf = (file: string) =>
    isAbsolute(file) ? relative(root, file).replaceAll(sep, '/') : joinPath(folder, file.replaceAll(sep, '/'));
  const [first = folder] = tests;
  const outcomes = results.cases.map((test) => outcomeOf(test, test.file ? pathOf(test.file) : first, root));
  const { coverage: measured = `${runner.name} wrote no coverage` } = results;
  const coverage =
    typeof measured === 'string'
      ? measured
      : Object.fromEntries([...measured].map(([file, lines]) => [pathOf(file), [...lines]]));

  const fault = faultOutsideTests(results, root);
  if (!fault) return { outcomes, coverage };
  if (!fault.isOfCode) return { outcomes, coverage, obstacle: `${runner.name} did not finish: ${fault.cause}` };
  const file = tests.find(
    (test) => results.output.includes(posix.basename(test)) && outcomes.every((each) => each.file !== test),
  );
  return {
    outcomes: [...outcomes, { name: '', state: 'failed', file: file ?? first, line: 1, cause: fault.cause }],
    coverage,
  };
}
