import { CONFIG_FILE, type Config } from '../../core/policy.ts';
import { oneLine } from '../../core/text.ts';
import { type Comparison, judgeChange } from '../../engine/whole-change.ts';
import { buildReport, type Note, type Report } from '../../report/build.ts';
import { today } from '../../workspace/clock.ts';
import type { Repo } from '../../workspace/repo.ts';
import { describeWaiver, isExpired } from '../config/waivers.ts';
import { configOf } from '../files/config-file.ts';
import { currentTask, policyOf } from '../load-policy.ts';
import type { AppliedConfig } from './applied-config.ts';
import { runGates } from './gates.ts';
import { addTaskVerdicts } from './task-verdicts.ts';

export interface Audit {
  base: string | undefined;
  change: Comparison;
  staged: boolean;
  /** Picks the rules, given the change's own. */
  chooseConfig(own: Config): AppliedConfig | Promise<AppliedConfig>;
}

/** Every rule and every gate over one change: what `check`, `task done` and the git hook have in common. */
export async function audit(
  repo: Repo,
  { base, change, staged, chooseConfig }: Audit,
): Promise<{ report: Report; changed: number }> {
  const [own = null] = await change.after([CONFIG_FILE]);
  const { config, notes } = await chooseConfig(await configOf(own));
  const policy = await policyOf(repo, config, currentTask(repo), staged);
  const verdicts = await addTaskVerdicts(repo, policy, (await judgeChange(change, policy)).verdicts, staged);
  const gates = await runGates(repo, config, change);
  const report = buildReport({ base, verdicts, policy, gates, notes: [...notes, ...expiredWaivers(config)] });
  return { report, changed: change.paths.length };
}

function expiredWaivers({ waivers }: Config): Note[] {
  return waivers
    .filter((waiver) => isExpired(waiver, today()))
    .map((waiver) => ({
      severity: 'notice',
      message: oneLine(`the waiver of ${describeWaiver(waiver)} ended on ${waiver.expires}`),
    }));
}
