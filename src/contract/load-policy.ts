import { UserError } from '../core/errors.ts';
import type { Config, Policy, Task } from '../core/policy.ts';
import type { Repo } from '../workspace/repo.ts';
import { currentConfig } from './files/config-file.ts';
import { readRecord, recordStamp } from './files/records.ts';

/** The policy as it stands in the work tree. Throws `UserError` if `vigia.json` is unusable. */
export async function currentPolicy(repo: Repo): Promise<Policy> {
  return policyOf(repo, await currentConfig(repo), currentTask(repo));
}

/** Adds what the pure checks need to know about the repository. Reads nothing that the configuration does not ask for. */
export async function policyOf(repo: Repo, config: Config, task: Task | undefined, staged = false): Promise<Policy> {
  return { config, task, approval: await approvalOf(repo, config, staged) };
}

export async function approvalOf(repo: Repo, { approval }: Config, staged = false): Promise<Policy['approval']> {
  if (!approval?.fingerprint) return approval && 'missing';
  const { fingerprint } = await (await import('./files/specs.ts')).readSpecs(repo, approval, staged);
  return fingerprint === approval.fingerprint ? 'approved' : 'stale';
}

/** Throws `UserError` if the record is damaged: a task that cannot be read must not pass for none. */
export function currentTask(repo: Repo): Task | undefined {
  const task = usableTask(repo);
  if (task || !recordStamp(repo, 'task')) return task;
  throw new UserError('the record of the task is damaged; run `vigia task drop`, then start it again');
}

export function usableTask(repo: Repo): Task | undefined {
  const task = readRecord(repo, 'task');
  return Array.isArray(task?.scope) && Array.isArray(task.anchors) && task.found ? task : undefined;
}
