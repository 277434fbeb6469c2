import type { Tick } from '../../../core/check.ts';
import { groupBy } from '../../../core/collections.ts';
import { indexBy } from '../survey.ts';

export interface Pair<T> {
  before: T;
  after: T;
}

/** How alike two items are. Zero keeps them apart. */
type Likeness<T> = (before: T, after: T) => number;

/** These keep the work linear. In a longer list, an item meets only its neighbours and a few that share each of its words. */
const SHORT_LIST = 30;
const MAX_SHARERS = 6;
const NEIGHBOURS = 3;

/** Pairs the items of two lists in passes, from strict to loose. `before` and `after` hold what is still single. */
export class Matching<T> {
  readonly pairs: Pair<T>[] = [];
  before: readonly T[];
  after: readonly T[];
  readonly #wordsOf: (item: T) => Iterable<string>;
  readonly #tick: Tick;

  constructor(before: readonly T[], after: readonly T[], wordsOf: (item: T) => Iterable<string>, tick: Tick) {
    this.before = before;
    this.after = after;
    this.#wordsOf = wordsOf;
    this.#tick = tick;
  }

  /** Pairs all items in order, if all agree. Most edits leave most lists so, and this needs no keys. */
  inStep(agree: (before: T, after: T) => boolean): this {
    const { before: olds, after: news } = this;
    if (olds.length !== news.length || !olds.every((before, index) => agree(before, news[index] as T))) return this;
    for (const [index, before] of olds.entries()) this.pairs.push({ before, after: news[index] as T });
    this.before = this.after = [];
    return this;
  }

  /** Pairs items with the same key, by likeness or else in order. An empty key pairs nothing. */
  byKey(keyOf: (item: T) => string, likeness?: Likeness<T>): this {
    if (this.before.length === 0 || this.after.length === 0) return this;
    const candidates = groupBy(this.after, keyOf);
    const found: Pair<T>[] = [];
    for (const [key, olds] of groupBy(this.before, keyOf)) {
      const news = key ? candidates.get(key) : undefined;
      if (!news) continue;
      if (likeness) found.push(...this.#likest(olds, news, likeness));
      else olds.slice(0, news.length).forEach((before, index) => void found.push({ before, after: news[index] as T }));
    }
    return this.#take(found);
  }

  /** Pairs in order the items of each key that is as frequent on both sides. */
  byEvenKey(keyOf: (item: T) => string): this {
    const [olds, news] = [groupBy(this.before, keyOf), groupBy(this.after, keyOf)];
    const isEven = (key: string) => olds.get(key)?.length === news.get(key)?.length;
    return this.byKey((item) => (isEven(keyOf(item)) ? keyOf(item) : ''));
  }

  byLikeness(likeness: Likeness<T>): this {
    return this.#take(this.#likest(this.before, this.after, likeness));
  }

  #take(found: Pair<T>[]): this {
    if (found.length === 0) return this;
    const [olds, news] = [new Set(found.map(({ before }) => before)), new Set(found.map(({ after }) => after))];
    this.before = this.before.filter((item) => !olds.has(item));
    this.after = this.after.filter((item) => !news.has(item));
    for (const pair of found) this.pairs.push(pair);
    return this;
  }

  #likest(olds: readonly T[], news: readonly T[], likeness: Likeness<T>): Pair<T>[] {
    const sharing = lookup(news, this.#wordsOf, this.#tick);
    const scored = olds.flatMap((before, position) => {
      this.#tick();
      const middle = Math.round((position * news.length) / olds.length);
      const neighbours = news.slice(Math.max(0, middle - NEIGHBOURS), middle + NEIGHBOURS + 1);
      const candidates = new Set([...sharing(this.#wordsOf(before)), ...neighbours]);
      return [...candidates].map((after) => ({ before, after, score: likeness(before, after) }));
    });
    const taken = { before: new Set<T>(), after: new Set<T>() };
    const pairs: Pair<T>[] = [];
    for (const { before, after, score } of scored.sort((a, b) => b.score - a.score)) {
      if (score === 0 || taken.before.has(before) || taken.after.has(after)) continue;
      taken.before.add(before);
      taken.after.add(after);
      pairs.push({ before, after });
    }
    return pairs;
  }
}

export type Lookup<T> = (words: Iterable<string>) => readonly T[];

/** Returns a function that gives the items worth comparing with something that has these words. */
export function lookup<T>(items: readonly T[], wordsOf: (item: T) => Iterable<string>, tick: Tick): Lookup<T> {
  if (items.length <= SHORT_LIST) return () => items;
  const sharers = indexBy(items, wordsOf, tick);
  return (words) => [...new Set([...words].flatMap((word) => sharers.get(word)?.slice(0, MAX_SHARERS) ?? []))];
}

/** Remembers what a function returns for each object, for as long as the object lives. */
export function remembered<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const known = new WeakMap<K, V>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as V;
  };
}

/** The share of `words` that `within` has; 1 if there are none. */
export function coverage(words: Iterable<string>, within: { has(word: string): boolean }): number {
  let [all, found] = [0, 0];
  for (const word of words) {
    all++;
    if (within.has(word)) found++;
  }
  return all === 0 ? 1 : found / all;
}
