import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Check } from '../../core/check.ts';
import { lazy } from '../../core/lazy.ts';
import type { Terms } from '../../core/terms.ts';
import { type Content, readContent } from '../../workspace/files.ts';
import { readBlobs } from '../../workspace/git.ts';
import { currentRepo, type Repo } from '../../workspace/repo.ts';
import { type Bench, checksInForce } from './bench.ts';
import { isCovered, isWorthReading } from './coverage.ts';
import { type FileVerdict, judge } from './judge.ts';
import { type Revision, read } from './reading.ts';
import { joinRenames } from './renames.ts';

/** Reads the files at these paths as they are in one place: a commit, the index or the work tree. */
export type Snapshot = (paths: readonly string[]) => Promise<Content[]>;

const PATIENT = { parseMs: 10_000, checkMs: 10_000, ceiling: Infinity };

export function workTree(repo: Repo): Snapshot {
  return async (paths) => paths.map((path) => readContent(join(repo.root, path)));
}

/** Without a commit, as before the first one, every file is missing. `:0` stands for the index. */
export function committed(repo: Repo, commit: string | undefined): Snapshot {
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
  before: Snapshot;
  after: Snapshot;
}

/** Judges a whole change at once, with time to spare: the way of `check`, `list` and `replay`. */
export async function review(
  comparison: Comparison,
  terms: Terms,
  checks: readonly Check[] = checksInForce(terms, { review: true }),
) {
  const bench: Bench = { repo: currentRepo(), terms, checks, limits: PATIENT };
  const paths = [...new Set(comparison.paths)].filter((path) => isCovered(path, terms)).sort();
  const [befores, afters] = await Promise.all([comparison.before(paths), comparison.after(paths)]);
  const revisions = paths.map(
    (path, index): Revision => ({ path, origin: path, before: befores[index] ?? null, after: afters[index] ?? null }),
  );
  const changed = joinRenames(revisions).filter(isWorthReading);
  const readings = await Promise.all(changed.map((revision) => read(revision, bench)));

  const verdicts: FileVerdict[] = [];
  for (const reading of readings) {
    const others = lazy(() => readings.filter((other) => other !== reading));
    const verdict = await judge(reading, others, bench);
    verdicts.push({ ...verdict, findings: verdict.findings.map(({ about, ...finding }) => finding) });
    reading.release();
    // Native trees are freed only between turns of the event loop.
    await setImmediate();
  }
  return { verdicts, changes: readings };
}
