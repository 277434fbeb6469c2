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
import { type Revision, read } from './parsed-change.ts';
import { joinRenames } from './renames.ts';

/** Reads the files at these paths as they are in one place: a commit, the index or the work tree. */
export type FileSource = (paths: readonly string[]) => Promise<Content[]>;

export const PATIENT = { parseMs: 10_000, checkMs: 10_000, ceiling: Infinity };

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

/** Judges a whole change at once, with time to spare, by the checks in force unless others are given. */
export async function judgeChange(comparison: Comparison, policy: Policy, checks?: readonly Check[]) {
  const repo = currentRepo();
  const tree = comparison.isStaged && (await stagedTree(repo));
  const context = checkContext(repo, policy, { limits: PATIENT, wholeChange: true, tree });
  return judgeAll(comparison, checks ? { ...context, checksFor: async () => checks } : context);
}

export async function judgeAll(comparison: Comparison, context: CheckContext) {
  const { policy } = context;
  const paths = [...new Set(comparison.paths)].filter((path) => isCovered(path, policy)).sort();
  const [befores, afters] = await Promise.all([comparison.before(paths), comparison.after(paths)]);
  const revisions = paths.map(
    (path, index): Revision => ({ path, origin: path, before: befores[index] ?? null, after: afters[index] ?? null }),
  );
  const changed = joinRenames(revisions).filter(isWorthReading);
  const parsedChanges = await Promise.all(changed.map((revision) => read(revision, context)));

  const verdicts: FileVerdict[] = [];
  for (const parsedChange of parsedChanges) {
    const others = async () => parsedChanges.filter((other) => other !== parsedChange);
    const verdict = await judge(parsedChange, others, context);
    verdicts.push({ ...verdict, findings: verdict.findings.map(({ about, tell, holders, ...finding }) => finding) });
    parsedChange.release();
    // Native trees are freed only between turns of the event loop.
    await setImmediate();
  }
  return { verdicts, changes: parsedChanges };
}
