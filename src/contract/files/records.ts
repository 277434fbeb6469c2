import { dirname, join } from 'node:path';
import type { Config, Task } from '../../core/policy.ts';
import { ensureFolder, readOwn, removeOwn, stampOf, writeOwn } from '../../workspace/files.ts';
import type { Repo } from '../../workspace/repo.ts';

/** What the contract keeps in this worktree's git directory, where it is never merged. */
export interface Records {
  task: Task;
  /** Tells a task that `task done` ended from one that was dropped. */
  finished: Task;
  /** The gates that failed in the latest `check` that no agent ran. */
  failures: { gates: { name: string; reason: string }[] };
  /** The policy at the latest prompt, in case the session's state is lost. */
  agreed: { session: string; config: Config; task?: Task };
}

function recordPath(repo: Repo, name: keyof Records): string {
  return join(repo.gitDir, 'vigia', `${name}.json`);
}

export function recordStamp(repo: Repo, name: keyof Records): string {
  return stampOf(recordPath(repo, name));
}

/** A damaged record reads as a missing one. */
export function readRecord<K extends keyof Records>(repo: Repo, name: K): Records[K] | undefined {
  try {
    return JSON.parse(readOwn(recordPath(repo, name)) ?? 'null')?.[name];
  } catch {
    return undefined;
  }
}

export function writeRecord<K extends keyof Records>(repo: Repo, name: K, value: Records[K]): void {
  ensureFolder(dirname(recordPath(repo, name)));
  writeOwn(recordPath(repo, name), `${JSON.stringify({ [name]: value })}\n`);
}

export function removeRecord(repo: Repo, name: keyof Records): void {
  removeOwn(recordPath(repo, name));
}
