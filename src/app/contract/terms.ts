import { UserError } from '../../core/errors.ts';
import type { Config, Task, Terms } from '../../core/terms.ts';
import type { Repo } from '../../workspace/repo.ts';
import { currentConfig } from './config.ts';
import { readRecord, recordStamp } from './records.ts';

/** The terms as they stand in the work tree. Throws `UserError` if `vigia.json` is unusable. */
export async function currentTerms(repo: Repo): Promise<Terms> {
  return termsOf(repo, await currentConfig(repo), currentTask(repo));
}

/** Adds what the pure checks need to know about the repository. Reads nothing that the configuration does not ask for. */
export async function termsOf(repo: Repo, config: Config, task: Task | undefined, { staged = false } = {}) {
  const terms: Terms = { config, task };
  if (config.approval)
    terms.approval = await (await import('./specs.ts')).approvalState(repo, config.approval, { staged });
  return terms;
}

/** Throws `UserError` if the record is damaged: a task that cannot be read must not pass for none. */
export function currentTask(repo: Repo): Task | undefined {
  if (!recordStamp(repo, 'task')) return undefined;
  const task = readRecord(repo, 'task');
  if (Array.isArray(task?.scope) && Array.isArray(task.anchors) && task.found) return task;
  throw new UserError('the record of the task is damaged; run `vigia task drop`, then start it again');
}
