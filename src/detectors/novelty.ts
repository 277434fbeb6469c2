import type { Change, Version } from '../core/check.ts';
import { surplus } from '../core/collections.ts';
import { redact } from '../core/secrets.ts';
import { clip, oneLine } from '../core/text.ts';

/** The same for two texts that differ only in formatting. */
export function gist(text: string): string {
  return text.replace(/[\s'"`,;.:()*]+/g, '').toLowerCase();
}

/** A piece of a file for a message. It is redacted first, since half a token is no longer known for one. */
export function excerpt(text: string, length: number): string {
  return clip(oneLine(redact(text)).replace(/;$/, ''), length);
}

export interface Tracker<T> {
  /** Nothing for a file that cannot hold such things. */
  itemsOf(version: Version): readonly T[] | undefined;
  keyOf(item: T): string;
  /** Text that a file must hold to hold the item, which spares parsing the files that do not. */
  traceOf(item: T): string;
}

/** The items that did not come out of another file of the change. */
export function withoutMoved<T>(items: T[], change: Change, tracker: Tracker<T>): T[] {
  if (items.length === 0) return items;
  const traces = [...new Set(items.map(tracker.traceOf))];
  const departed = change.others().flatMap(({ before, after }) => {
    change.tick();
    if (!traces.some((trace) => before.text.includes(trace))) return [];
    return surplus(tracker.itemsOf(before) ?? [], tracker.itemsOf(after) ?? [], tracker.keyOf);
  });
  return surplus(items, departed, tracker.keyOf);
}

/** The longest word of a text, which no formatter changes. */
export function longestWord(text: string): string {
  return (text.match(/\w+/g) ?? []).reduce((longest, word) => (word.length > longest.length ? word : longest), '');
}
