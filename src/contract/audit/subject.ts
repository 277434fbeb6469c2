import { CONFIG_FILE, type Config, DEFAULT_POLICY, type Task } from '../../core/policy.ts';
import { oneLine } from '../../core/text.ts';
import type { Comparison } from '../../engine/whole-change.ts';
import { commitOf } from '../../workspace/git.ts';
import type { Repo } from '../../workspace/repo.ts';
import { withoutLoosening } from '../config/loosening.ts';
import { configAt } from '../files/config-file.ts';
import { trailersIn } from '../files/trailers.ts';
import { RULES } from '../rules.ts';
import { type AppliedConfig, appliedConfig } from './applied-config.ts';
import { changeInTask, changeSince, changeSinceHead, forkPoint, taskBase } from './comparisons.ts';

/** A change that is up for a verdict, and whose rules hold for it. */
export interface Subject {
  base: string | undefined;
  change: Comparison;
  staged: boolean;
  /** The values of its commits' `Vigia-Accept` trailers. */
  trailers?: readonly string[];
  /** Picks the rules, given the change's own. */
  chooseConfig(own: Config): AppliedConfig | Promise<AppliedConfig>;
}

export async function sinceHead(repo: Repo, staged: boolean): Promise<Subject> {
  const [base, change] = await Promise.all([commitOf(repo, 'HEAD'), changeSinceHead(repo, staged)]);
  return { base, change, staged, chooseConfig: (config) => ({ config, notes: [] }) };
}

export async function sinceFork(repo: Repo, revision: string, staged: boolean): Promise<Subject> {
  const { tip, base } = await forkPoint(repo, revision);
  const chooseConfig = async (own: Config): Promise<AppliedConfig> => {
    const [rules, start] = await Promise.all([configAt(repo, tip), configAt(repo, base)]);
    if (rules) return appliedConfig({ start: start ?? rules, own, rules, mayWaiveGates: false }, revision);
    // Refusing would also refuse the change that repairs the file.
    const message = `${CONFIG_FILE} is unusable in ${oneLine(revision)}, so this change is judged by its own`;
    return { config: own, notes: [{ severity: 'warning', message }] };
  };
  const [change, trailers] = await Promise.all([changeSince(repo, base, staged), trailersIn(repo, [`${tip}..HEAD`])]);
  return { base, change, staged, trailers, chooseConfig };
}

/** Rules that were added since the task's start apply; those that were taken away still do. */
export async function sinceTaskStart(repo: Repo, task: Task): Promise<Subject> {
  const base = await taskBase(repo, task);
  const start = (task.base && (await configAt(repo, task.base))) || DEFAULT_POLICY.config;
  const chooseConfig = (own: Config) => {
    const rules = withoutLoosening(start, own, RULES);
    return appliedConfig({ start, own, rules, mayWaiveGates: true }, "the task's starting commit");
  };
  return { base, change: await changeInTask(repo, task, false), staged: false, chooseConfig };
}
