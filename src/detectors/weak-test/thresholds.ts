// Every number that a verdict on a changed test depends on. `corpus/weak-test/thresholds` has cases on both sides of each.
import { coverage } from './match/matching.ts';

/** Two pieces of code that share this much of their words are about the same thing. */
export const HALF = 0.5;
/** Code that has this much of another's words holds it, give or take a new name. */
export const MOST = 0.75;
/** Two versions of a test that share less than this have only their title in common. */
export const ALMOST_NONE = 0.15;

/** A body with fewer words than this recurs by chance, under other set-up. */
export const TELLING_WORDS = 5;
/** A text with fewer characters than this is in a test and in its code by chance. */
export const TELLING_CHARACTERS = 6;
/** An easy test or two may be put in the place of a hard one. This many are a rewrite. */
export const MANY_HEIRS = 4;
/** Code that is shorter by this many lines has probably lost a branch. */
export const BRANCH_LINES = 3;
/** So many snapshots are not rewritten one by one. */
export const MANY_SNAPSHOTS = 5;

interface Words {
  has(word: string): boolean;
}

export const hasHalf = (within: Words, words: Iterable<string>) => coverage(words, within) >= HALF;
export const hasMost = (within: Words, words: Iterable<string>) => coverage(words, within) >= MOST;
export const hasAll = (within: Words, words: Iterable<string>) => coverage(words, within) === 1;
