import { print } from '../../cli/terminal.ts';
import type { Task } from '../../core/policy.ts';
import { oneLine, plural } from '../../core/text.ts';
import { EXIT_CODES, printReport, type Report, verdictLine } from '../../report/index.ts';
import type { Repo } from '../../workspace/repo.ts';
import { audit } from '../audit/audit.ts';
import { sinceTaskStart } from '../audit/subject.ts';
import { removeRecord, writeRecord } from '../files/records.ts';

/** Checks the whole task, and ends it if nothing blocks or is unknown. Returns the exit code. */
export async function finishTask(repo: Repo, task: Task): Promise<number> {
  const subject = await sinceTaskStart(repo, task);
  const { report } = await audit(repo, subject);
  const changed = subject.change.paths.length;
  printReport(report, 'text', verdictLine(report, `${plural(changed, 'file')} changed in this task`));

  const refusal = refusalOf(report, task.kind === 'bugfix' && changed === 0);
  if (refusal) {
    print(`The task stays open${refusal.why}.`);
    return refusal.exit;
  }
  writeRecord(repo, 'finished', task);
  removeRecord(repo, 'task');
  print(`Done: ${oneLine(task.goal)}`);
  return 0;
}

function refusalOf({ verdict, gates }: Report, isEmptyFix: boolean): { why: string; exit: number } | undefined {
  if (verdict === 'block') return { why: '', exit: EXIT_CODES.block };
  if (gates.some(({ state, waived }) => state === 'unknown' && !waived)) {
    return { why: ': what was not checked is no pass', exit: EXIT_CODES.error };
  }
  return isEmptyFix ? { why: ': nothing has been fixed', exit: EXIT_CODES.block } : undefined;
}
