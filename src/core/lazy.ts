/** Computes a value on first use, and remembers it. */
export function lazy<T>(compute: () => T): () => T {
  let memo: { value: T } | undefined;
  return () => {
    memo ??= { value: compute() };
    return memo.value;
  };
}
