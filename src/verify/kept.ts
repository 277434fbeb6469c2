import { version } from '../../package.json';
import { currentTask } from '../contract/load-policy.ts';
import type { Report } from '../report/index.ts';
import { today } from '../workspace/clock.ts';
import { addVerification, keepResult, keptResult, type Verification } from '../workspace/evidence.ts';
import { commitOf } from '../workspace/git.ts';
import type { Repo } from '../workspace/repo.ts';
import { keyOf, keyOfSnapshot, takeSnapshot } from '../workspace/snapshot.ts';
import type { Options } from './options.ts';

interface Result {
  report: Report;
  verification: Verification;
  /** How many files. */
  changed: number;
}

/** The same question about the same files gets the kept answer, for the price of asking git what they are. */
export async function verifyOrRecall(
  repo: Repo,
  base: string | undefined,
  options: Options,
): Promise<Result & { wasKept: boolean }> {
  const at = Date.now();
  const task = currentTask(repo);
  const [snapshot, head, tip] = await Promise.all([
    takeSnapshot(repo),
    commitOf(repo, 'HEAD'),
    base && commitOf(repo, base),
  ]);
  // Waivers end on a day.
  const key = keyOf(
    version,
    today(),
    keyOfSnapshot(snapshot),
    head,
    base,
    tip,
    task?.anchors,
    options.prove,
    options.full,
  );
  const kept = options.fresh ? undefined : keptResult<Result>(repo, key)?.value;
  if (kept) {
    addVerification(repo, { ...kept.verification, at });
    return { ...kept, wasKept: true };
  }

  const { context, subject } = await (await import('./context.ts')).openChange(repo, base, { options, snapshot });
  const { verify } = await import('./verify.ts');
  const { report, verification, isWorthKeeping } = await verify(context, subject);
  const result = { report, verification, changed: context.changed.length };
  if (isWorthKeeping) keepResult(repo, key, result, context.restsOn);
  addVerification(repo, verification);
  return { ...result, wasKept: false };
}
