import type { Check } from '../../core/check.ts';
import type { Config, Level, Waiver } from '../../core/policy.ts';
import { describeWaiver, isSameSubject, levelOf, severityOf } from './waivers.ts';

export interface Loosening {
  key: keyof Config;
  message: string;
}

type Rule = Pick<Check, 'rule' | 'kind' | 'severity'>;

const STRICTNESS = { off: 0, review: 1, warning: 2, error: 3 };
const LOWERED = { off: 'turned off', review: 'lowered to the review list', warning: 'lowered to a warning', error: '' };
const NEVER = '9999';

/** Every way in which `after` lets something pass that `before` would have reported. */
export function loosenings(before: Config, after: Config, rules: readonly Rule[]): Loosening[] {
  const lost = (entries: (config: Config) => string[] | undefined) => without(entries(before), entries(after));
  const gained = (entries: (config: Config) => string[] | undefined) => without(entries(after), entries(before));
  const turnedOff = (key: 'enforce' | 'observer') => (before[key] && !after[key] ? [`"${key}" turned off`] : []);

  const messages: Record<Exclude<keyof Config, 'profile'>, string[]> = {
    rules: loweredRules(before, after, rules),
    ignore: gained(({ ignore }) => ignore).map((glob) => `${glob} is now ignored`),
    // Tests and production code answer to different rules, so a file escapes some either way.
    tests: [
      ...gained(({ tests }) => tests).map((glob) => `${glob} no longer counts as production code`),
      ...lost(({ tests }) => tests).map((glob) => `${glob} no longer counts as tests`),
    ],
    spec: before.spec === after.spec ? [] : [`"spec" now points to ${after.spec}`],
    observer: turnedOff('observer'),
    waivers: newWaivers(before, after).map((waiver) => `${describeWaiver(waiver)} waived: ${waiver.reason}`),
    frozen: lost(({ frozen }) => frozen.flatMap(({ files }) => files)).map((glob) => `${glob} is no longer frozen`),
    boundaries: lost(({ boundaries }) =>
      boundaries.flatMap(({ from, deny }) =>
        from.flatMap((one) => deny.map((other) => `${one} may now import ${other}`)),
      ),
    ),
    approval: [
      ...lost(({ approval }) => approval?.guards).map((glob) => `${glob} no longer waits for approval`),
      ...(after.approval ? lost(({ approval }) => approval?.specs) : []).map((glob) => `${glob} is no longer a spec`),
      ...(isNewlyApproved(before, after) ? ['the specs were marked as approved'] : []),
    ],
    enforce: turnedOff('enforce'),
    gates: before.gates.flatMap(({ name, run }) => {
      const successor = after.gates.find((gate) => gate.name === name);
      return successor?.run === run ? [] : `gate ${name} ${successor ? `now runs ${successor.run}` : 'removed'}`;
    }),
    events: lost(({ events }) => events).map((event) => `${event} events turned off`),
    toolchain: lost(equipment).map((name) => `${name} taken out of the toolchain`),
  };
  return Object.entries(messages).flatMap(([key, list]) =>
    [...new Set(list)].map((message) => ({ key: key as keyof Config, message })),
  );
}

/** `after`, with every part that it loosens put back. */
export function withoutLoosening(before: Config, after: Config, rules: readonly Rule[]): Config {
  return { ...after, ...Object.fromEntries(loosenings(before, after, rules).map(({ key }) => [key, before[key]])) };
}

function isNewlyApproved(before: Config, after: Config): boolean {
  const fingerprint = after.approval?.fingerprint;
  return before.approval !== undefined && fingerprint !== undefined && fingerprint !== before.approval.fingerprint;
}

/** Waivers that were added, or given longer to run. */
export function newWaivers(before: Config, after: Config): Waiver[] {
  const outlasts = (one: Waiver, other: Waiver) => (one.expires ?? NEVER) >= (other.expires ?? NEVER);
  return after.waivers.filter(
    (waiver) => !before.waivers.some((old) => isSameSubject(old, waiver) && outlasts(old, waiver)),
  );
}

function loweredRules(before: Config, after: Config, rules: readonly Rule[]): string[] {
  const messages = rules.flatMap((check) => {
    const levelIn = (config: Config): Level =>
      levelOf(config, check) === 'off' ? 'off' : severityOf(config, check, check.severity);
    const [was, is] = [levelIn(before), levelIn(after)];
    if (STRICTNESS[is] >= STRICTNESS[was]) return [];
    const kind = `${check.rule}/${check.kind}`;
    const name = before.rules[kind] === after.rules[kind] ? check.rule : kind;
    return `${name} ${LOWERED[is]}`;
  });
  return [...new Set(messages)];
}

function equipment({ toolchain }: Config): string[] {
  return Object.values(toolchain ?? {}).flatMap((part) => (Array.isArray(part) ? part : Object.keys(part)));
}

function without(from: readonly string[] = [], other: readonly string[] = []): string[] {
  return [...new Set(from)].filter((entry) => !other.includes(entry));
}
