import { Undecidable } from '../../../core/errors.ts';
import { lineFinder } from '../../../core/text.ts';
import type { Source } from '../../language.ts';

/** One value of a settings file, whatever its format. */
export interface Entry {
  /** The keys that lead to it. Items of a list share theirs. */
  keys: readonly string[];
  /** The keys, joined by dots, for patterns to match. */
  path: string;
  value: string;
  line: number;
  /** The same for the entries of one object in a list, such as a project or an override. */
  item: string;
}

export function entry(keys: readonly string[], value: unknown, line: number, item = ''): Entry {
  return { keys, path: keys.join('.'), value: String(value), line, item };
}

/** The entries below a key, as if it were the root. */
export function under(key: string, entries: readonly Entry[]): Entry[] {
  return entries.flatMap(({ keys, value, line, item }) =>
    keys[0] === key ? entry(keys.slice(1), value, line, item) : [],
  );
}

/** Lets the facts of one file share one parse. */
export function once<T>(read: (source: Source) => T): (source: Source) => T {
  const results = new WeakMap<Source, T>();
  return (source) => {
    const result = results.get(source) ?? read(source);
    results.set(source, result);
    return result;
  };
}

/** A text as part of a regular expression. */
export function literal(text: string): string {
  return text.replace(/\W/g, '\\$&');
}

export function malformed(format: string, error: unknown): Undecidable {
  const reason = String(error instanceof Error ? error.message : error).split('\n', 1)[0];
  return new Undecidable(`not valid ${format}: ${reason}`);
}

/** The entries of a parsed value. For a parser that keeps no positions, each key is looked for after its parent. */
export function flatten(root: unknown, text: string): Entry[] {
  const lineAt = lineFinder(text);
  // Comments could hold the same words.
  const code = text.replace(/^[ \t]*#.*/gm, (comment) => ' '.repeat(comment.length));
  const find = (word: string, from: number) => {
    const pattern = new RegExp(`(?<![\\w-])${literal(word)}(?![\\w-])`, 'g');
    pattern.lastIndex = from;
    return pattern.exec(code)?.index ?? from;
  };
  const visit = (value: unknown, keys: string[], at: number, item: string): Entry[] => {
    if (Array.isArray(value)) {
      return value.flatMap((each, index) =>
        typeof each === 'string' ? visit(each, keys, find(each, at), item) : visit(each, keys, at, `${item}.${index}`),
      );
    }
    if (typeof value !== 'object' || value === null) return [entry(keys, value, lineAt(at), item)];
    return Object.entries(value).flatMap(([key, each]) => visit(each, [...keys, key], find(key, at), item));
  };
  return visit(root, [], 0, '');
}
