import type { Finding } from '../core/check.ts';
import { inert } from './quote.ts';

export type Line = Pick<Finding, 'severity' | 'rule' | 'file' | 'line' | 'message'>;

export function findingLine({ severity, rule, file, line, message }: Line): string {
  return `${severity === 'error' ? 'E' : 'W'} ${rule.padEnd(10)} ${inert(file)}:${line} — ${message}`;
}

export function errorsFirst(a: Line, b: Line): number {
  const byFile = a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1;
  return Number(b.severity === 'error') - Number(a.severity === 'error') || byFile;
}
