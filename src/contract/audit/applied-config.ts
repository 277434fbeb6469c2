import { CONFIG_FILE, type Config } from '../../core/policy.ts';
import { oneLine } from '../../core/text.ts';
import type { Note } from '../../report/build.ts';
import { loosenings, newWaivers } from '../config/loosening.ts';
import { RULES } from '../rules.ts';

export interface AppliedConfig {
  config: Config;
  notes: Note[];
}

interface Configs {
  /** Where the change began. */
  start: Config;
  own: Config;
  rules: Config;
  mayWaiveGates: boolean;
}

/**
 * The configuration for a change that may not loosen the rules that it is checked by: `rules`, but for the change's own waivers and
 * approval, which apply in plain sight, and its toolchain, which only describes the change's own files.
 */
export function appliedConfig({ start, own, rules, mayWaiveGates }: Configs, source: string): AppliedConfig {
  const ownWaivers = newWaivers(start, own).filter(({ file, fingerprint }) => mayWaiveGates || file || fingerprint);
  const withOwn = (config: Config): Config => ({
    ...config,
    waivers: [...config.waivers, ...ownWaivers],
    approval: config.approval && { ...config.approval, fingerprint: own.approval?.fingerprint },
    toolchain: own.toolchain,
  });
  const config = withOwn(rules);
  const applied = loosenings(start, withOwn(start), RULES).filter(({ key }) => key !== 'toolchain');
  const ignored = loosenings(withOwn(start), own, RULES);
  const stricter = new Set(loosenings(own, start, RULES).map(({ key }) => key));
  const waiting = [...stricter].filter((key) => loosenings(own, config, RULES).some((other) => other.key === key));

  const note = (severity: Note['severity'], text: string) => ({ severity, message: oneLine(text) });
  const notes = [
    ...applied.map(({ message }) => note('warning', `in this change's own ${CONFIG_FILE}, ${message}`)),
    ...ignored.map(({ message }) => note('notice', `not applied, since the rules of ${source} hold: ${message}`)),
    ...(waiting.length > 0 ? [note('notice', `not applied yet: this change's stricter ${waiting.join(', ')}`)] : []),
  ];
  return { config, notes };
}
