import { type Check, type Hit, MAX_MESSAGE } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import type { Assertion, Test } from '../../core/facts/tests.ts';
import { clip } from '../../core/text.ts';

/** What all checks on the `tests` fact have in common. */
export const ON_TESTS = { rule: 'weak-test', roles: ['test'], needs: ['tests'] } satisfies Partial<Check<'tests'>>;

/** The characters that a message has for both sides of a change. */
const ROOM = 86;
/** The same where the message also asks a question. */
export const NARROW_ROOM = 58;
/** Those kept before the point where the sides part. */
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
export function arrow(old: Assertion, now: Assertion, room = ROOM): string {
  if (old.written === now.written && old.matcher !== now.matcher && !now.alternatives)
    return contrast(old.matcher, now.matcher, room);
  const [altered] = surplus(now.overwritten ?? [], old.overwritten ?? [], String);
  if (altered) return `the result is altered (${altered}) before ${now.text}`;
  if (old.text !== now.text) return contrast(old.text, now.text, room);
  if (old.call && now.call && old.call.text !== now.call.text) return contrast(old.call.text, now.call.text, room);
  if (old.expected === now.expected && old.slack === now.slack) return contrast(old.subject, now.subject, room);
  // A constant changed.
  const [was, is] = old.expected === now.expected ? [`±${old.slack}`, `±${now.slack}`] : [old.expected, now.expected];
  return `${contrast(was, is)} in ${now.text}`;
}

/** `old → now`, without the start that they share if they are too long for a message. */
export function contrast(old: string, now: string, room = ROOM): string {
  let shared = 0;
  while (shared < old.length && old[shared] === now[shared]) shared++;
  const from = old.length + now.length > room && shared > 2 * LEAD ? shared - LEAD : 0;
  const [was, is] = from > 0 ? [`…${old.slice(from)}`, `…${now.slice(from)}`] : [old, now];
  return `${clip(was, Math.max(room / 2, room - is.length))} → ${is}`;
}

/** For a change that is often right: the model is to think about it, not to undo it. */
export function asQuestion(statement: string): string {
  const question = '. Why?';
  return clip(statement, MAX_MESSAGE - question.length) + question;
}
