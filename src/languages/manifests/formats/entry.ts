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
}

export function entry(keys: readonly string[], value: unknown, line: number): Entry {
  return { keys, path: keys.join('.'), value: String(value), line };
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
    const pattern = new RegExp(`(?<![\\w-])${word.replace(/\W/g, '\\$&')}(?![\\w-])`, 'g');
    pattern.lastIndex = from;
    return pattern.exec(code)?.index ?? from;
  };
  const visit = (value: unknown, keys: string[], at: number): Entry[] => {
    if (Array.isArray(value)) {
      return value.flatMap((item) => visit(item, keys, typeof item === 'string' ? find(item, at) : at));
    }
    if (typeof value !== 'object' || value === null) return [entry(keys, value, lineAt(at))];
    return Object.entries(value).flatMap(([key, item]) => visit(item, [...keys, key], find(key, at)));
  };
  return visit(root, [], 0);
}
