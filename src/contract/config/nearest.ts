import { distance } from 'fastest-levenshtein';

/** The end of a message about a wrong name: the valid one that it is closest to, or else all of them. */
export function suggest(name: string, valid: readonly string[]): string {
  const typed = name.toLowerCase();
  const gap = (candidate: string) => {
    const lower = candidate.toLowerCase();
    if (typed.length > 2 && (lower.startsWith(typed) || lower.endsWith(`/${typed}`))) return 1;
    return distance(typed, lower);
  };
  const [best] = valid.toSorted((a, b) => gap(a) - gap(b));
  if (best !== undefined && gap(best) <= Math.max(2, typed.length / 3)) return `did you mean "${best}"?`;
  const kinds = valid.filter((candidate) => typed.includes('/') && candidate.startsWith(`${typed.split('/')[0]}/`));
  const choices = kinds.length > 0 ? kinds : valid.filter((candidate) => !/[/$]/.test(candidate));
  return `use one of ${choices.join(', ')}`;
}
