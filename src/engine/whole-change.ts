import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Check } from '../core/check.ts';
import type { Policy } from '../core/policy.ts';
import { stagedTree } from '../project/tree.ts';
import { type Content, readContent } from '../workspace/files.ts';
import { readBlobs } from '../workspace/git.ts';
import { currentRepo, type Repo } from '../workspace/repo.ts';
import { type CheckContext, checkContext } from './context.ts';
import { isCovered, isWorthReading } from './coverage.ts';
import { type FileVerdict, judge } from './judge.ts';
import { type ParsedChange, type Revision, read } from './parsed-change.ts';
import { itemsOf, type Share, shareOut } from './processes.ts';
import { joinRenames } from './renames.ts';

/** Reads the files at these paths as they are in one place: a commit, the index or the work tree. */
export type FileSource = (paths: readonly string[]) => Promise<Content[]>;

export const PATIENT = { parseMs: 10_000, checkMs: 10_000, totalMs: Infinity };

export function workTree(repo: Repo): FileSource {
  return async (paths) => paths.map((path) => readContent(join(repo.root, path)));
}

/** Without a commit, as before the first one, every file is missing. `:0` stands for the index. */
export function committed(repo: Repo, commit: string | undefined): FileSource {
  if (!commit) return async (paths) => paths.map(() => null);
  return (paths) =>
    readBlobs(
      repo,
      paths.map((path) => `${commit}:${path}`),
    );
}

export interface Comparison {
  /** The paths that may differ. */
  paths: readonly string[];
  before: FileSource;
  after: FileSource;
  /** Set where `after` is the index, which the other files must then be read from too. */
  isStaged?: true;
}

/** A whole change, as a helping process can be given it. */
export interface ChangeJob extends Pick<Comparison, 'isStaged'> {
  repo: Repo;
  policy: Policy;
  revisions: Revision[];
}

const FILES_PER_PROCESS = 50;

/** Judges a whole change by the checks in force, with time to spare. */
export async function judgeInForce(comparison: Comparison, policy: Policy): Promise<{ verdicts: FileVerdict[] }> {
  const revisions = await revisionsIn(comparison, policy);
  const job: ChangeJob = { repo: currentRepo(), policy, revisions, isStaged: comparison.isStaged };
  return {
    verdicts: await shareOut({ job, size: revisions.length, minShare: FILES_PER_PROCESS, run: judgeChangeShare }),
  };
}

export async function* judgeChangeShare({ repo, policy, revisions, isStaged }: ChangeJob, share: Share) {
  const tree = isStaged && (await stagedTree(repo));
  const context = checkContext(repo, policy, { limits: PATIENT, wholeChange: true, tree });
  const changes = await Promise.all(revisions.map((revision) => read(revision, context)));
  yield* verdictsOn(itemsOf(changes, share), changes, context);
}

/** Judges a whole change by these checks alone. */
export function judgeChange(comparison: Comparison, policy: Policy, checks: readonly Check[]) {
  const context = checkContext(currentRepo(), policy, { limits: PATIENT, wholeChange: true });
  return judgeAll(comparison, { ...context, checksFor: async () => checks });
}

/** Judges a whole change in this process. The `settled` files only count among the others. */
export async function judgeAll(comparison: Comparison, context: CheckContext, settled = new Set<string>()) {
  const revisions = await revisionsIn(comparison, context.policy);
  const isAllSettled = revisions.every(({ path }) => settled.has(path));
  const changes = isAllSettled ? [] : await Promise.all(revisions.map((revision) => read(revision, context)));
  const open = changes.filter(({ after }) => !settled.has(after.path));
  const verdicts: FileVerdict[] = [];
  for await (const verdict of verdictsOn(open, changes, context)) verdicts.push(verdict);
  return { verdicts, changes };
}

async function revisionsIn(comparison: Comparison, policy: Policy): Promise<Revision[]> {
  const paths = [...new Set(comparison.paths)].filter((path) => isCovered(path, policy)).sort();
  const [befores, afters] = await Promise.all([comparison.before(paths), comparison.after(paths)]);
  const revisions = paths.map(
    (path, index): Revision => ({ path, origin: path, before: befores[index] ?? null, after: afters[index] ?? null }),
  );
  return joinRenames(revisions).filter(isWorthReading);
}

async function* verdictsOn(
  files: readonly ParsedChange[],
  all: readonly ParsedChange[],
  context: CheckContext,
): AsyncGenerator<FileVerdict> {
  for (const file of files) {
    const verdict = await judge(file, async () => all.filter((other) => other !== file), context);
    file.release();
    yield { ...verdict, findings: verdict.findings.map(({ about, tell, holders, ...finding }) => finding) };
    // Native trees are freed only between turns of the event loop.
    await setImmediate();
  }
}
