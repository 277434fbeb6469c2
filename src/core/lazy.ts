/** Computes a value on first use, and remembers it. */
export function lazy<T>(compute: () => T): () => T {
  let memo: { value: T } | undefined;
  return () => {
    memo ??= { value: compute() };
    return memo.value;
  };
}

/** Computes a value once for each key. */
export function memoized<K, V>(compute: (key: K) => V): (key: K) => V {
  const known = new Map<K, V>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as V;
  };
}
