import { levelOf } from '../contract/config/waivers.ts';
import type { Check, ReadableChange, SessionView } from '../core/check.ts';
import type { Policy } from '../core/policy.ts';
import type { Project } from '../core/project.ts';
import { loadChecks } from '../detectors/on-demand.ts';
import { openProject } from '../project/files.ts';
import { type Tree, treeOf } from '../project/tree.ts';
import type { Repo } from '../workspace/repo.ts';
import { createTimer, type Timer } from '../workspace/timer.ts';

export interface Limits {
  /** For parsing a file and extracting its facts. */
  parseMs: number;
  /** For one check on one file. */
  checkMs: number;
  /** The CPU time of the process at which all work stops. */
  ceiling: number;
}

/** What files are judged by, and how long that may take. It judges one file at a time. */
export interface CheckContext {
  project: Project;
  policy: Policy;
  limits: Limits;
  timer: Timer;
  /** Set only in the hook. */
  sessionFor?(path: string): SessionView;
  checksFor(file: ReadableChange): Promise<readonly Check[]>;
}

interface Options {
  limits: Limits;
  /** Whether the change is finished. One that is not would mislead some checks. */
  wholeChange: boolean;
  /** Where the changed files stand among the others. Default: the work tree. */
  tree?: Tree;
}

export function checkContext(
  repo: Repo,
  policy: Policy,
  { limits, wholeChange, tree = treeOf(repo) }: Options,
): CheckContext {
  const timer = createTimer();
  const isInForce = (check: Check) =>
    levelOf(policy.config, check) !== 'off' &&
    (check.active?.(policy) ?? true) &&
    (wholeChange || !check.wholeChangeOnly);
  const checksFor = async (file: ReadableChange) => (await loadChecks(file, policy)).filter(isInForce);
  return { project: openProject(tree, timer), policy, limits, timer, checksFor };
}

/** The same context with only some of its checks. */
export function narrowed(context: CheckContext, keeps: (check: Check) => boolean): CheckContext {
  return { ...context, checksFor: async (file) => (await context.checksFor(file)).filter(keeps) };
}
