import type { Check, Hit } from '../../core/check.ts';
import type { Assertion, Test } from '../../core/facts/tests.ts';
import { clip } from '../../core/text.ts';

/** What all checks on the `tests` fact have in common. */
export const ON_TESTS = { rule: 'weak-test', roles: ['test'], needs: ['tests'] } satisfies Partial<Check<'tests'>>;

/** The characters that a message has for both sides of a change, and those kept before the point where they part. */
const ROOM = 86;
const LEAD = 10;

/** A finding about a test, named by the test's title and `detail`. */
export function hitOn(test: Test, line: number, message: string, detail = ''): Hit {
  return {
    line,
    message,
    anchor: `${test.title} ${detail}`,
    about: test.title ? [...test.path, test.title] : test.path,
  };
}

export function asWarning(hit: Hit, isInferred = true): Hit {
  return isInferred ? { ...hit, severity: 'warning' } : hit;
}

/** One cause gives one finding, though many tests may share the line: a suite's modifier, a helper's assertion. */
export function oncePerLine(hits: readonly Hit[], keyOf = ({ line }: Hit): unknown => line): Hit[] {
  const seen = new Set<unknown>();
  return hits.filter((hit) => !seen.has(keyOf(hit)) && seen.add(keyOf(hit)));
}

export function nameOf({ title }: Test): string {
  return title ? `"${clip(title, 50)}"` : 'the file';
}

/** `toBe(1700) → toBeDefined()`: the least that shows the difference. */
export function arrow(old: Assertion, now: Assertion): string {
  if (old.written === now.written && old.matcher !== now.matcher && !now.alternatives)
    return contrast(old.matcher, now.matcher);
  if (old.text !== now.text) return contrast(old.text, now.text);
  // A constant or a helper's argument changed.
  const [was, is] = old.expected === now.expected ? [`±${old.slack}`, `±${now.slack}`] : [old.expected, now.expected];
  return `${contrast(was, is)} in ${now.text}`;
}

/** `old → now`, without the start that they share if they are too long for a message. */
export function contrast(old: string, now: string): string {
  let shared = 0;
  while (shared < old.length && old[shared] === now[shared]) shared++;
  const from = old.length + now.length > ROOM && shared > 2 * LEAD ? shared - LEAD : 0;
  const [was, is] = from > 0 ? [`…${old.slice(from)}`, `…${now.slice(from)}`] : [old, now];
  return `${clip(was, Math.max(ROOM / 2, ROOM - is.length))} → ${is}`;
}
