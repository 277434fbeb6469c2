import { join } from 'node:path';
import { version } from '../../package.json';
import { currentTask } from '../contract/load-policy.ts';
import type { Report } from '../report/index.ts';
import { today } from '../workspace/clock.ts';
import { addVerification, keepResult, keptResult, type Verification } from '../workspace/evidence.ts';
import { stampOf } from '../workspace/files.ts';
import { commitOf } from '../workspace/git.ts';
import { readHead } from '../workspace/head.ts';
import type { Repo } from '../workspace/repo.ts';
import { dirtyFiles, keyOf, keyOfSnapshot } from '../workspace/snapshot.ts';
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
  const [dirty, head, tip] = await Promise.all([
    dirtyFiles(repo),
    readHead(repo, undefined),
    base && commitOf(repo, base),
  ]);
  // Only the index shows a submodule's new commit, and waivers end on a day.
  const state = [keyOfSnapshot(dirty), head.commit, stampOf(join(repo.gitDir, 'index')), today()];
  const key = keyOf(version, state, base, tip, task?.anchors, options.prove, options.full);
  const kept = options.fresh ? undefined : keptResult<Result>(repo, key)?.value;
  if (kept) {
    addVerification(repo, { ...kept.verification, at });
    return { ...kept, wasKept: true };
  }

  const { context, subject } = await (await import('./context.ts')).openChange(repo, base, options, dirty);
  const { verify } = await import('./verify.ts');
  const { report, verification, isWorthKeeping } = await verify(context, subject);
  const result = { report, verification, changed: context.changed.length };
  if (isWorthKeeping) keepResult(repo, key, result, context.restsOn);
  addVerification(repo, verification);
  return { ...result, wasKept: false };
}
