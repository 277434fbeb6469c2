/** A value that must be there. A benchmark that finds it missing stops, rather than measure something else. */
export function present<T>(value: T | null | undefined): T {
  if (value === undefined || value === null) throw new Error('a value that must be there is missing');
  return value;
}
