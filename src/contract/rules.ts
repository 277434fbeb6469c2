import type { Check } from '../core/check.ts';
import { CHECKS } from '../detectors/index.ts';
import { EVIDENCE_RULES } from './checks/evidence.ts';
import { obligation } from './checks/index.ts';

export type Rule = Pick<Check, 'rule' | 'kind' | 'severity' | 'why' | 'fix'>;

/** Everything that `vigia.json` can set a level for, or waive. Several checks may share a rule and kind. */
export const RULES: readonly Rule[] = [...CHECKS, obligation, ...EVIDENCE_RULES];

export function ruleNames(): string[] {
  return [...new Set(RULES.flatMap(({ rule, kind }) => [rule, `${rule}/${kind}`]))];
}
