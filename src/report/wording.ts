import type { Finding } from '../core/check.ts';
import { oneLine } from '../core/text.ts';
import { traitsOf } from '../detectors/rules.ts';
import type { Report } from './build.ts';

export function waiverText(waived: NonNullable<Finding['waived']>): string {
  return `waived${waived.expires ? ` until ${waived.expires}` : ''}: ${oneLine(waived.reason)}`;
}

/** Without the files that an open finding of broken syntax already accounts for. */
export function uncheckedFiles({ findings, unchecked }: Report): Report['unchecked'] {
  const broken = new Set(
    findings.filter((finding) => traitsOf(finding).breaksFile && !finding.waived).map(({ file }) => file),
  );
  return unchecked.filter(({ file }) => !broken.has(file));
}
