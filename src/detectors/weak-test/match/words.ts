import type { Assertion, Row, Test } from '../../../core/facts/tests.ts';
import { wordsIn } from '../../../core/words.ts';
import { TELLING_CHARACTERS } from '../thresholds.ts';
import { remembered } from './matching.ts';

export const assertionWords = remembered(
  ({ subject, expected }: Assertion) => new Set(wordsIn(`${subject} ${expected}`)),
);

export const rowWords = remembered(({ values }: Row) => new Set(wordsIn(values)));

/** Those of a test's body and of what its helpers assert, so that moving code into a helper changes little. */
export const wordsOf = remembered(({ words, assertions }: Test) =>
  union([words, ...assertions.filter(({ call }) => call).map(assertionWords)]),
);

/** Those, and the ones that its assertions take from outside it. */
export const bodyWords = remembered((test: Test) => union([wordsOf(test), ...test.assertions.map(assertionWords)]));

/** Every name and value that a test has to do with. */
export const namesIn = remembered((test: Test) => union([bodyWords(test), ...(test.rows ?? []).map(rowWords)]));

/** The words of prose or code in lower case, with `camelCase` and `snake_case` taken apart. */
export function plainWords(text: string): string[] {
  return wordsIn(text.replace(/([a-z])(?=[A-Z])|_/g, '$1 ').toLowerCase());
}

export function union(sets: readonly Iterable<string>[]): Set<string> {
  return new Set(sets.flatMap((words) => [...words]));
}

/** The contents of the strings in code whose strings have double quotes. */
export function textsIn(code: string): string[] {
  return Array.from(code.matchAll(/"((?:[^"\\]|\\.)*)"/g), ([, text = '']) => text);
}

/** Whether a word is unlikely to be in two places by chance: it is made of several, is a constant's name, or is long. */
export function isDistinctive(word: string): boolean {
  return /[a-z][A-Z]|\w_\w|^[A-Z]{3}/.test(word) || (word.length > TELLING_CHARACTERS && !/\d/.test(word));
}
