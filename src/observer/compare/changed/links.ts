import { baseName } from '../../../core/text.ts';
import { isWhole, type Keywords, shared, wordsOf } from '../asked/words.ts';
import type { FileDiff } from './file-diff.ts';

/** Between two changes of so few keywords, even a plain word counts as a name. */
const TINY = 16;

export function isProse(path: string): boolean {
  return /\.(md|mdx|rst|txt|adoc)$/.test(path);
}

/** The cosine of two sets of keywords. */
export function likeness(left: Keywords, right: Keywords): number {
  const common = shared(left, right).length;
  return common && common / Math.sqrt(left.size * right.size);
}

/** How much of a file's name is among the keywords. Where the name says nothing, as `index.ts`, its folder's counts. */
export function namedShare(path: string, keywords: Keywords): number {
  const words = nameOf(path);
  return words.length && words.filter((word) => keywords.has(word)).length / words.length;
}

function nameOf(path: string): string[] {
  const own = wordsOf(baseName(path).replace(/(?!^)\..*/, ''));
  return own.length > 0 ? own : wordsOf(path.split('/').at(-2) ?? '');
}

/** A tie that is seldom chance: a file and its namesake, the use of what the other changed, a name new to both. */
export function isTied(a: FileDiff, b: FileDiff): boolean {
  if (arePair(a, b) || refersTo(a, b) || refersTo(b, a)) return true;
  const areTiny = Math.max(a.keywords().size, b.keywords().size) <= TINY;
  const isNew = (keyword: string) => !a.keywordsBefore().has(keyword) && !b.keywordsBefore().has(keyword);
  return shared(a.keywords(), b.keywords()).some((keyword) => (areTiny || isWhole(keyword)) && isNew(keyword));
}

/** How much two changes have to do with each other, on the scale of `support`. */
export function link(a: FileDiff, b: FileDiff): number {
  const folder = ({ path }: FileDiff) => path.slice(0, path.lastIndexOf('/') + 1);
  return (
    0.95 * Math.sqrt(likeness(a.keywords(), b.keywords())) +
    0.3 * sharedIdentifiers(a, b) +
    0.6 * Number(arePair(a, b)) +
    0.1 * Number(folder(a) === folder(b)) +
    0.15 * Number(refersTo(a, b) || refersTo(b, a))
  );
}

/** As a share of the identifiers in the change that has fewer. */
function sharedIdentifiers(a: FileDiff, b: FileDiff): number {
  const count = (keywords: Iterable<string>) => [...keywords].filter(isWhole).length;
  const common = count(shared(a.keywords(), b.keywords()));
  return common && common / (Math.min(count(a.keywords()), count(b.keywords())) + 1);
}

/** As `cart.ts`, `cart.test.ts` and `Cart.css` are. */
function arePair(a: FileDiff, b: FileDiff): boolean {
  const name = nameOf(a.path).join();
  return name !== '' && name === nameOf(b.path).join();
}

function refersTo(user: FileDiff, used: FileDiff): boolean {
  return used.declares().some((name) => mentions(user.after ?? '', name));
}

export function mentions(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + name.length))) return true;
  }
  return false;
}

/** The items that no chain of joins leads to from the seeds. */
export function unreached<T>(items: readonly T[], seeds: readonly T[], joins: (item: T, member: T) => boolean): T[] {
  const members = new Set(seeds);
  // A set also visits what is added to it on the way.
  for (const member of members) {
    for (const item of items) if (!members.has(item) && joins(item, member)) members.add(item);
  }
  return items.filter((item) => !members.has(item));
}
