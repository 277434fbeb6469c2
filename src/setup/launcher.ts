import { join, sep } from 'node:path';
import quote from 'shell-quote/quote.js';

/** The program that is running. */
export function launcherPath(): string {
  return join(__dirname, '../bin/vigia.cjs');
}

/** Paths and flags for a POSIX shell. On Windows that is Git Bash, which wants forward slashes. */
export function shellWords(...words: string[]): string {
  return quote(words.map((word) => word.replaceAll(sep, '/')));
}
