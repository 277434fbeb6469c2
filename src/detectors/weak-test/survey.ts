import type { Change, FileChange, Tick, Version } from '../../core/check.ts';

/**
 * Returns a function that computes something over all files of a change, once for all of them. Without it, each of a
 * thousand files would look through the other 999.
 */
export function surveyed<T>(compute: (files: readonly FileChange[], tick: Tick) => T): (change: Change) => T {
  const known = new WeakMap<Version, { members: Set<Version>; value: T }>();
  return (change) => {
    const others = change.others();
    // The files come in one order for everyone, so the change is known by the first.
    const { after: key } = others[0] && others[0].after.path < change.after.path ? others[0] : change;
    const found = known.get(key);
    if (found?.members.size === others.length + 1 && found.members.has(change.after)) return found.value;
    const files = [change, ...others];
    const value = compute(files, change.tick);
    known.set(key, { members: new Set(files.map(({ after }) => after)), value });
    return value;
  };
}

/** For each word, the items that have it. */
export function indexBy<T>(items: readonly T[], wordsOf: (item: T) => Iterable<string>, tick: Tick): Map<string, T[]> {
  const index = new Map<string, T[]>();
  for (const item of items) {
    tick();
    for (const word of wordsOf(item)) {
      const holders = index.get(word);
      if (holders) holders.push(item);
      else index.set(word, [item]);
    }
  }
  return index;
}
