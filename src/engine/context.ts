import { levelOf } from '../contract/config/waivers.ts';
import type { Check } from '../core/check.ts';
import type { Policy } from '../core/policy.ts';
import { CHECKS } from '../detectors/index.ts';
import type { Repo } from '../workspace/repo.ts';

export interface Limits {
  /** For parsing a file and extracting its facts. */
  parseMs: number;
  /** For one check on one file. */
  checkMs: number;
  /** The CPU time of the process at which all work stops. */
  ceiling: number;
}

/** What files are judged by, and how long that may take. */
export interface CheckContext {
  repo: Repo;
  policy: Policy;
  checks: readonly Check[];
  limits: Limits;
}

export function checksInForce(policy: Policy, { wholeChange }: { wholeChange: boolean }): Check[] {
  const inForce = (check: Check) =>
    levelOf(policy.config, check) !== 'off' &&
    (check.active?.(policy) ?? true) &&
    (wholeChange || !check.wholeChangeOnly);
  // Syntax goes first: nothing else can be said about a broken file.
  return CHECKS.filter(inForce).sort((a, b) => Number(b.rule === 'syntax') - Number(a.rule === 'syntax'));
}
