import { wordsIn } from '../../core/words.ts';

const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
const MAX_CONTEXT = 200;

/** A name in any of the languages, for building patterns. */
export const NAME = '[A-Za-z_$\\x80-\\uffff][\\w$\\x80-\\uffff]*';
/** It goes before any look behind over spaces, which would otherwise be tried at each of them. */
export const WORD_START = '(?=[A-Za-z_$\\x80-\\uffff])(?<![\\w$\\x80-\\uffff])';
/** Stands before `NAME`: it is a whole word, and no member of something else. */
export const NOT_MEMBER = `${WORD_START}(?<!(?<!\\.\\.)\\.\\s*#?)`;

/**
 * The code alone, at the same offsets: comments become spaces, and a string keeps only its first and last character.
 * `prose` is global, and its first group is a comment.
 */
export function mask(text: string, prose: RegExp): string {
  return text.replace(prose, (found: string, comment?: string) =>
    comment || found.length < 2
      ? ' '.repeat(found.length)
      : `${found[0]}${'"'.repeat(found.length - 2)}${found.at(-1)}`,
  );
}

/** The offset after the bracket that closes the one at `open` in masked code; the end, if none does. */
export function endOfBrackets(code: string, open: number): number {
  const opener = code.charAt(open);
  const closer = CLOSERS[opener] ?? '';
  let close = open;
  let nested = open;
  do {
    close = code.indexOf(closer, close + 1);
    nested = code.indexOf(opener, nested + 1);
  } while (close >= 0 && nested >= 0 && nested < close);
  return close < 0 ? code.length : close + 1;
}

/** The offset at which a statement that starts a line ends: before the next line that is not indented or a closing bracket. */
export function endOfStatement(code: string, start: number): number {
  const next = /\n(?=[^\s)\]}{>])/g;
  next.lastIndex = start;
  return next.exec(code)?.index ?? code.length;
}

/** The first lines of the blocks round an offset, innermost first, going by indentation. */
export function blocksAround(code: string, offset: number): string[] {
  const heads: string[] = [];
  let start = code.lastIndexOf('\n', offset - 1) + 1;
  let indent = code.slice(start, offset + 1).search(/\S/);
  while (indent > 0 && start > 0) {
    const end = start - 1;
    start = end > 0 ? code.lastIndexOf('\n', end - 1) + 1 : 0;
    const depth = code.slice(start, end).search(/\S/);
    if (depth < 0 || depth >= indent) continue;
    indent = depth;
    heads.push(code.slice(start + depth, end));
  }
  return heads;
}

/** Each match's groups, as the names in them. */
export function namesIn(code: string, pattern: RegExp): string[] {
  let groups = '';
  for (const match of code.matchAll(pattern)) groups += ` ${match.slice(1).join(' ')}`;
  return wordsIn(groups);
}

/** The offsets at which a name stands by itself in masked code. */
export function mentionsOf(name: string, code: string): number[] {
  const pattern = new RegExp(`${NOT_MEMBER}${name.replaceAll('$', '\\$')}(?![\\w$\\x80-\\uffff])`, 'g');
  return [...code.matchAll(pattern)].map(({ index }) => index);
}

/** The text before and after a word on its line, as much of it as can matter. */
export function around(code: string, offset: number, length: number): [string, string] {
  const before = code.slice(Math.max(0, offset - MAX_CONTEXT), offset);
  const [after = ''] = code.slice(offset + length, offset + length + MAX_CONTEXT).split('\n', 1);
  return [before.slice(before.lastIndexOf('\n') + 1), after];
}

/** The line that a pattern finds a name declared in. */
export function lineDeclaring(name: string, text: string, declarations: RegExp): string | undefined {
  const found = [...text.matchAll(declarations)].find((match) => match[1] === name);
  return found && around(text, found.index, 0)[1];
}
