import { join, sep } from 'node:path';
import quote from 'shell-quote/quote.js';

export const IN_PROJECT = 'node_modules/vigia/bin/vigia.cjs';

/** The program that is running. */
export function launcherPath(): string {
  return join(__dirname, '../bin/vigia.cjs');
}

/** Paths and flags for a POSIX shell. On Windows that is Git Bash, which wants forward slashes. */
export function shellWords(...words: string[]): string {
  return quote(words.map((word) => word.replaceAll(sep, '/')));
}

/** A path for PowerShell, to which typographic quotes are quotes too. */
export function powerShellWord(path: string): string {
  const word = path.replaceAll(sep, '/');
  return /^[\w/.:-]+$/.test(word) ? word : `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`;
}
