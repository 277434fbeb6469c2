import { isIgnored } from '../../contract/policy.ts';
import type { Check } from '../../core/check.ts';
import { isMarkedGenerated, isVendored } from '../../core/roles.ts';
import type { Config } from '../../core/terms.ts';
import { fileTypeOf } from '../../languages/index.ts';
import type { Content } from '../../workspace/files.ts';
import type { Revision } from './reading.ts';

/** Whether any of the checks could have something to say about a file of this name. */
export function isCovered(path: string, config: Config, checks: readonly Check[]): boolean {
  if (isVendored(path) || isIgnored(config, path)) return false;
  return fileTypeOf(path) !== undefined || checks.some(({ needs }) => needs.length === 0);
}

/** Whether a covered file has a change that is worth reading. */
export function isWorthReading({ path, origin, before, after }: Revision): boolean {
  if (before === after && path === origin) return false;
  if (typeof before === 'string') return !isMarkedGenerated(origin, before);
  return !fileTypeOf(path) || !(isNotText(before) && isNotText(after));
}

function isNotText(content: Content): boolean {
  return content === null || (typeof content === 'object' && content.notText === true);
}
