import type { Check, Hit } from '../core/check.ts';
import { hash } from '../core/text.ts';

/**
 * Returns a function that names the findings of one file. It takes the file's path in the baseline and no line
 * numbers or formatting, so names survive edits around them and renames; identical findings are told apart by order.
 */
export function fingerprinter(origin: string): (check: Pick<Check, 'rule' | 'kind'>, hit: Hit) => string {
  const occurrences = new Map<string, number>();
  return ({ rule, kind }, { anchor, message }) => {
    // Formatters change quotes, spaces and separators, and with them the point at which a message is cut short.
    const bare = (text: string) => text.replace(/line \d+|[\s'"`,;]/g, '');
    const key = [rule, kind, origin, bare(anchor), message.includes('…') ? '' : bare(message)].join('\0');
    const occurrence = occurrences.get(key) ?? 0;
    occurrences.set(key, occurrence + 1);
    return hash(`${key}\0${occurrence}`);
  };
}

export function fingerprintsOf(findings: readonly { fingerprint: string }[]): Set<string> {
  return new Set(findings.map(({ fingerprint }) => fingerprint));
}
