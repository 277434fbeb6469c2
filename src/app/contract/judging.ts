import { isNewlyApproved, loosenings, newWaivers } from '../../contract/loosening.ts';
import { CONFIG_FILE, type Config } from '../../core/terms.ts';
import { oneLine } from '../../core/text.ts';
import type { Note } from '../report/build.ts';
import { RULES } from './rules.ts';

export interface Judging {
  config: Config;
  notes: Note[];
}

/**
 * The rules for a change that may not loosen its own judge. They are `base`'s, but for the change's own waivers and
 * approval, which apply in plain sight, and its toolchain, which only describes the change's own files.
 */
export function judgedBy(base: Config, own: Config, baseName: string): Judging {
  const waivers = newWaivers(base, own);
  const isApproved = isNewlyApproved(base, own);
  const approval = base.approval && { ...base.approval, fingerprint: own.approval?.fingerprint };
  const config = { ...base, waivers: [...base.waivers, ...waivers], approval, toolchain: own.toolchain };

  const applied = loosenings(base, config, RULES).filter(
    ({ key }) => key === 'waivers' || (key === 'approval' && isApproved),
  );
  const ignored = loosenings(config, own, RULES).filter(({ key }) => key !== 'waivers');
  const note = (severity: Note['severity'], text: string) => ({ severity, message: oneLine(text) });
  const notes = [
    ...applied.map(({ message }) => note('warning', `in this change's own ${CONFIG_FILE}, ${message}`)),
    ...ignored.map(({ message }) => note('notice', `not applied, since the rules of ${baseName} hold: ${message}`)),
  ];
  return { config, notes };
}
