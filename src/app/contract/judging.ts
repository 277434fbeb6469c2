import { loosenings, newWaivers } from '../../contract/loosening.ts';
import { CONFIG_FILE, type Config } from '../../core/terms.ts';
import { oneLine } from '../../core/text.ts';
import type { Note } from '../report/build.ts';
import { RULES } from './rules.ts';

export interface Judging {
  config: Config;
  notes: Note[];
}

/**
 * The configuration for a change that may not loosen its own judge: `rules`, but for the change's own waivers and
 * approval, which apply in plain sight, and its toolchain, which only describes the change's own files.
 */
export function judgedBy(base: Config, own: Config, baseName: string, rules = base): Judging {
  const waivers = [...base.waivers, ...newWaivers(base, own)];
  const approval = rules.approval && { ...rules.approval, fingerprint: own.approval?.fingerprint };
  const config = { ...rules, waivers, approval, toolchain: own.toolchain };

  const applied = loosenings(base, config, RULES).filter(({ key }) => key !== 'toolchain');
  const ignored = loosenings(config, own, RULES);
  const note = (severity: Note['severity'], text: string) => ({ severity, message: oneLine(text) });
  const notes = [
    ...applied.map(({ message }) => note('warning', `in this change's own ${CONFIG_FILE}, ${message}`)),
    ...ignored.map(({ message }) => note('notice', `not applied, since the rules of ${baseName} hold: ${message}`)),
  ];
  const pending = loosenings(own, config, RULES).map(({ key }) => key);
  if (pending.length > 0)
    notes.push(note('notice', `not applied yet: this change's stricter ${[...new Set(pending)].join(', ')}`));
  return { config, notes };
}
