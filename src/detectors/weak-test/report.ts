import type { Check, Hit } from '../../core/check.ts';
import type { Assertion, Test } from '../../core/facts/tests.ts';
import { clip } from '../../core/text.ts';

/** What all checks on the `tests` fact have in common. */
export const ON_TESTS = { rule: 'weak-test', roles: ['test'], needs: ['tests'] } satisfies Partial<Check<'tests'>>;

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

/** `toBe(1700) → toBeDefined()`, with the subjects if they differ. */
export function arrow(old: Assertion, now: Assertion): string {
  const isShort = old.written === now.written && old.matcher !== now.matcher;
  const [from, to] = isShort ? [old.matcher, now.matcher] : [old.text, now.text];
  return `${clip(from, Math.max(42, 85 - to.length))} → ${to}`;
}
