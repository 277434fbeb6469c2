import type { Check, Finding, Severity } from '../../core/check.ts';
import { matchesAny } from '../../core/globs.ts';
import type { Config, Level, Waiver } from '../../core/policy.ts';

/** The gate that is built in: the client's files agree with the declared toolchain. */
export const TOOLCHAIN_GATE = 'toolchain';
/** The one rule that can be neither lowered nor waived. */
export const GUARD_OFF = 'guard-off';

/** The level that the configuration gives a check, if it gives one. */
export function levelOf(config: Config, { rule, kind }: Pick<Check, 'rule' | 'kind'>): Level | undefined {
  return config.rules[`${rule}/${kind}`] ?? config.rules[rule];
}

/**
 * What the configuration makes of a finding of this severity. Only its own `rule/kind` raises one from the review list:
 * whoever sets a whole rule to `warning` wants to hear less of it, not more.
 */
export function severityOf(config: Config, check: Pick<Check, 'rule' | 'kind'>, own: Severity): Severity {
  const level = own === 'review' ? config.rules[`${check.rule}/${check.kind}`] : levelOf(config, check);
  return level && level !== 'off' ? level : own;
}

export function isIgnored(config: Config, path: string): boolean {
  return matchesAny(config.ignore, path);
}

/** A finding, or a gate under the name of `rule`. */
type Waivable = Pick<Finding, 'rule'> & Partial<Pick<Finding, 'kind' | 'file' | 'fingerprint'>>;

export function waiverOf(config: Config, subject: Waivable, today: string): Finding['waived'] {
  const names = [subject.rule, `${subject.rule}/${subject.kind}`];
  const covers = ({ rule = '', file, fingerprint }: Waiver) =>
    fingerprint
      ? fingerprint === subject.fingerprint
      : names.includes(rule) && file?.replace(/^\.\//, '') === subject.file;
  const waiver = config.waivers.find((entry) => !isExpired(entry, today) && covers(entry));
  return waiver ? { reason: waiver.reason, expires: waiver.expires ?? null } : null;
}

export function isExpired({ expires }: Waiver, today: string): boolean {
  return expires !== undefined && expires < today;
}

/** What keeps a waiver from naming exactly one thing. */
export function waiverFault({ rule, file, fingerprint }: Waiver, ruleNames: readonly string[]): string | undefined {
  if (file?.includes('*')) return 'takes one "file", not a glob; "ignore" takes globs';
  if (fingerprint) return undefined;
  if (!rule) return 'needs "rule" or "fingerprint"';
  if (ruleNames.includes(rule)) return file ? undefined : 'needs "file": a rule is waived in one file at a time';
  return file ? 'takes no "file": a gate is waived as a whole' : undefined;
}

export function describeWaiver({ rule, file, fingerprint }: Waiver): string {
  return `${rule ?? `finding ${fingerprint}`}${file ? ` in ${file}` : ''}`;
}

export function isSameSubject(one: Waiver, other: Waiver): boolean {
  if (one.fingerprint || other.fingerprint) return one.fingerprint === other.fingerprint;
  return one.rule === other.rule && one.file === other.file;
}

/** Whether text has the form YYYY-MM-DD, and that day is on the calendar. */
export function isDate(text: string): boolean {
  return new Date(text).toJSON()?.slice(0, 10) === text;
}
