import type { Check, Finding } from '../core/check.ts';
import { matchesAny } from '../core/globs.ts';
import type { Config, Level } from '../core/terms.ts';

/** The level that the configuration gives a check, if it gives one. */
export function levelOf(config: Config, { rule, kind }: Pick<Check, 'rule' | 'kind'>): Level | undefined {
  return config.rules[`${rule}/${kind}`] ?? config.rules[rule];
}

export function isIgnored(config: Config, path: string): boolean {
  return matchesAny(config.ignore, path);
}

export function waiverOf(config: Config, finding: Omit<Finding, 'waived'>, today: string): Finding['waived'] {
  const waiver = config.waivers.find(
    ({ rule, file, fingerprint, expires }) =>
      (!expires || expires >= today) &&
      (fingerprint ? fingerprint === finding.fingerprint : rule === finding.rule && file === finding.file),
  );
  return waiver ? { reason: waiver.reason, expires: waiver.expires ?? null } : null;
}
