import { print, printJson } from '../cli/terminal.ts';
import type { Report } from './build.ts';
import { githubLines } from './github.ts';
import { sarifLog } from './sarif.ts';
import { textLines } from './text.ts';

export { buildReport, type Report } from './build.ts';
export { type ReviewItem, reviewLines, splitReview } from './review.ts';
export { verdictLine, waysOut } from './text.ts';

export const FORMATS = ['text', 'json', 'github', 'sarif'] as const;
type Format = (typeof FORMATS)[number];

export const EXIT_CODES = { pass: 0, warn: 0, block: 1, error: 2 };

/** `closing` lines end the formats that are read line by line. */
export function printReport(report: Report, format: Format, ...closing: string[]): void {
  if (format === 'json') printJson(report);
  else if (format === 'sarif') printJson(sarifLog(report));
  else print(...(format === 'github' ? githubLines(report) : textLines(report)), ...closing);
}
