import { stemmer } from 'stemmer';
import { lazy } from '../../../core/lazy.ts';
import { COMMON_CODE, ENGLISH, FILLER, NOT_ENGLISH } from './vocabulary.ts';

export type Keywords = ReadonlySet<string>;

export function wordSet(list: string, form = (word: string) => word): () => ReadonlySet<string> {
  return lazy(() => new Set(list.split(/\s+/).map(form)));
}

const english = wordSet(ENGLISH);
const plainFiller = wordSet(FILLER);
const notEnglish = wordSet(NOT_ENGLISH);
const empty = wordSet(`${ENGLISH} ${FILLER} ${COMMON_CODE}`, stemmer);
const filler = wordSet(`${ENGLISH} ${FILLER}`, stemmer);
const keywordsByToken = new Map<string, string[]>();

/** Marks a whole identifier, such as `cartTotal`, among the keywords. Sharing one says more than sharing its words. */
const WHOLE = '#';

/** What a text is about: the stems of its telling words, long numbers, and each identifier of several words as a whole. */
export function keywordsOf(text: string): Set<string> {
  const keywords = new Set<string>();
  for (const token of new Set(text.match(/[A-Za-z\u00c0-\u052f][\w\u00c0-\u052f]*(?:-[A-Za-z]\w*)*|\d{4,}/g))) {
    const known = keywordsByToken.get(token) ?? split(token);
    keywordsByToken.set(token, known);
    for (const keyword of known) keywords.add(keyword);
  }
  return keywords;
}

function split(token: string): string[] {
  // Longer than any name: encoded data.
  if (token.length > 80) return [];
  const stems = stemsIn(token);
  const telling = stems.filter((stem) => stem.length > 1 && !empty().has(stem));
  return stems.length > 1 && telling.length > 0 ? [...telling, WHOLE + stems.join('')] : telling;
}

function stemsIn(text: string): string[] {
  const words = text.match(/[A-Z]+\d*(?![a-z])|[A-Z]?[a-z\d\u00c0-\u052f]+/g) ?? [];
  return words.map((word) => stemmer(word.toLowerCase().replace('colour', 'color')));
}

/** With numbers, and words such as `size` and `name`: too common to link code, they still tell two settings apart. */
export function plainWordsOf(text: string): string[] {
  return stemsIn(text).filter((stem) => !filler().has(stem));
}

export function isWhole(keyword: string): boolean {
  return keyword.startsWith(WHOLE);
}

/** The keywords that a name has however its capitals fall: `PayPal` and `paypal` are one thing. */
export function spelledAsOne(name: string): string[] {
  const stem = stemmer(name.toLowerCase());
  return [stem, WHOLE + stem];
}

/** The keywords that are single words. */
export function wordsOf(text: string): string[] {
  return [...keywordsOf(text)].filter((keyword) => !isWhole(keyword));
}

export function shared(left: Keywords, right: Keywords): string[] {
  const [few, many] = left.size < right.size ? [left, right] : [right, left];
  const keywords: string[] = [];
  for (const keyword of few) if (many.has(keyword)) keywords.push(keyword);
  return keywords;
}

/** Code is nearly always written in English, so only an English text can be expected to share words with it. */
export function isEnglish(text: string): boolean {
  const sample = text.slice(0, 2000).toLowerCase();
  const words = sample.match(/[a-z\u00e0-\uffff]+/g) ?? [];
  const count = (isIn: (word: string) => boolean) => words.filter(isIn).length;
  const foreign = count((word) => notEnglish().has(word) || /[\u00e0-\u1fff\u3040-\ud7af]/.test(word));
  // The shorter filler words are words in other languages too.
  return (
    count((word) => english().has(word) || (word.length > 4 && plainFiller().has(word))) > foreign ||
    (foreign === 0 && words.length <= 6)
  );
}
