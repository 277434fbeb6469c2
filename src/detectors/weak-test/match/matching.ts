import type { Tick } from '../../../core/check.ts';
import { groupBy } from '../../../core/collections.ts';
import { indexBy } from '../survey.ts';

export interface Pair<T> {
  before: T;
  after: T;
}

/** How alike two items are. Zero keeps them apart. */
type Likeness<T> = (before: T, after: T) => number;

/** Past this many comparisons, items are compared only with their neighbours and those that share a rare word. */
const ALL_AGAINST_ALL = 900;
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

  /** Pairs items with the same key, in order or else by likeness. An empty key pairs nothing. */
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
    const candidatesOf = olds.length * news.length <= ALL_AGAINST_ALL ? () => news : this.#index(olds, news);
    const scored = olds.flatMap((before, position) => {
      this.#tick();
      return candidatesOf(before, position).map((after) => ({ before, after, score: likeness(before, after) }));
    });
    const [oldsTaken, newsTaken] = [new Set<T>(), new Set<T>()];
    return scored
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .filter(
        ({ before, after }) =>
          !oldsTaken.has(before) && !newsTaken.has(after) && oldsTaken.add(before) && newsTaken.add(after),
      );
  }

  #index(olds: readonly T[], news: readonly T[]): (item: T, position: number) => readonly T[] {
    const sharers = indexBy(news, this.#wordsOf, this.#tick);
    return (item, position) => {
      const middle = Math.round((position * news.length) / olds.length);
      const related = new Set(news.slice(Math.max(0, middle - NEIGHBOURS), middle + NEIGHBOURS + 1));
      for (const word of this.#wordsOf(item)) {
        const group = sharers.get(word) ?? [];
        if (group.length <= MAX_SHARERS) for (const sharer of group) related.add(sharer);
      }
      return [...related];
    };
  }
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
