export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The items of `from` that `other` lacks, counting duplicates: three against two leaves the last one. */
export function surplus<T>(from: readonly T[], other: readonly T[], keyOf: (item: T) => string): T[] {
  const available = groupBy(other, keyOf);
  return from.filter((item) => available.get(keyOf(item))?.pop() === undefined);
}

/** Dice's coefficient: 1 for equal sets, 0 for disjoint ones. */
export function overlap<T>(left: ReadonlySet<T>, right: ReadonlySet<T>): number {
  let shared = 0;
  for (const item of left) if (right.has(item)) shared++;
  return shared && (2 * shared) / (left.size + right.size);
}

/** Binary search: the first index at which `holds`, given that it holds from there on; `length` if nowhere. */
export function firstIndex(length: number, holds: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
