import { type HistoryJob, judgeHistoryShare } from './history.ts';
import { help } from './processes.ts';
import { type ChangeJob, judgeChangeShare } from './whole-change.ts';

/** Judges a share of what another process of Vigía was asked. */
export async function runHelper(): Promise<number> {
  await help((job: ChangeJob | HistoryJob, share) =>
    'commits' in job ? judgeHistoryShare(job, share) : judgeChangeShare(job, share),
  );
  return 0;
}
