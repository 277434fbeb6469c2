import { isIgnored } from '../contract/config/waivers.ts';
import type { Policy } from '../core/policy.ts';
import { isMarkedGenerated, isVendored } from '../core/roles.ts';
import { fileTypeOf } from '../languages/index.ts';
import type { Content } from '../workspace/files.ts';
import type { Revision } from './parsed-change.ts';

/** Whether any rule could have something to say about a file of this name. */
export function isCovered(path: string, { config }: Policy): boolean {
  // Secrets, a task's scope and an approval's guards are about files of any type.
  return !isVendored(path) && !isIgnored(config, path);
}

/** Whether a covered file has a change that is worth reading. */
export function isWorthReading({ path, origin, before, after }: Revision): boolean {
  // Two files that cannot be read are not thereby the same.
  if (before === after && path === origin && (before === null || typeof before === 'string')) return false;
  if (typeof before === 'string') return !isMarkedGenerated(origin, before);
  return !fileTypeOf(path) || !(isNotText(before) && isNotText(after));
}

function isNotText(content: Content): boolean {
  return content === null || (typeof content === 'object' && content.notText === true);
}
