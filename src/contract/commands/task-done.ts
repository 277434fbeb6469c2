import { print } from '../../cli/terminal.ts';
import { type Config, DEFAULT_POLICY, type Task } from '../../core/policy.ts';
import { oneLine, plural } from '../../core/text.ts';
import { EXIT_CODES, printReport, verdictLine } from '../../report/index.ts';
import type { Repo } from '../../workspace/repo.ts';
import { appliedConfig } from '../audit/applied-config.ts';
import { audit } from '../audit/audit.ts';
import { changeInTask, taskBase } from '../audit/comparisons.ts';
import { withoutLoosening } from '../config/loosening.ts';
import { configAt } from '../files/config-file.ts';
import { removeRecord, writeRecord } from '../files/records.ts';
import { RULES } from '../rules.ts';

/** Checks the whole task, and ends it if nothing blocks or is unknown. Returns the exit code. */
export async function finishTask(repo: Repo, task: Task): Promise<number> {
  const base = await taskBase(repo, task);
  const start = (task.base && (await configAt(repo, task.base))) || DEFAULT_POLICY.config;
  // Rules that were added since the start apply; those that were taken away still do.
  const chooseConfig = (own: Config) =>
    appliedConfig({ start, own, rules: withoutLoosening(start, own, RULES) }, "the task's starting commit");
  const change = await changeInTask(repo, task, false);
  const { report, changed } = await audit(repo, { base, change, staged: false, chooseConfig });
  printReport(report, 'text', verdictLine(report, `${plural(changed, 'file')} changed in this task`));

  const isUnknown = report.gates.some(({ state, waived }) => state === 'unknown' && !waived);
  const isEmptyFix = task.kind === 'bugfix' && changed === 0;
  if (report.verdict === 'block' || isUnknown || isEmptyFix) {
    const why =
      report.verdict === 'block' ? '' : isUnknown ? ': what was not checked is no pass' : ': nothing has been fixed';
    print(`The task stays open${why}.`);
    return report.verdict !== 'block' && isUnknown ? EXIT_CODES.error : EXIT_CODES.block;
  }
  writeRecord(repo, 'finished', task);
  removeRecord(repo, 'task');
  print(`Done: ${oneLine(task.goal)}`);
  return 0;
}
