import type { Change, Hit } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import type { Conditional, Term, Test } from '../../core/facts/tests.ts';
import { literalsIn, wordsIn } from '../../core/words.ts';

const keyOf = ({ subject, claim, negated, expected }: Term) => `${subject} ${claim} ${negated} ${expected}`;

/** Whether `now` holds wherever `old` did and elsewhere too, or has become its opposite. */
export function isWider({ terms: old = [] }: Conditional, { terms: now = [] }: Conditional): boolean {
  const [dropped, added] = [surplus(old, now, keyOf), surplus(now, old, keyOf)];
  if (old.length === 0 || now.length === 0) return false;
  if (dropped.length === 0) return added.length > 0 && added.every(({ alternatives }) => alternatives);
  if (added.length === 0) return dropped.every(({ alternatives }) => !alternatives);
  return dropped.length === added.length && dropped.every((term) => added.some((other) => isLooser(term, other)));
}

function isLooser(old: Term, now: Term): boolean {
  const isSameQuestion = old.subject === now.subject && old.expected === now.expected;
  if (isSameQuestion) return old.negated !== now.negated || (isBound(old) && isBound(now) && old.claim !== now.claim);
  if (old.negated !== now.negated) return false;
  if (old.subject === now.subject && isBound(now)) {
    const rise = compareNumbers(now.expected, old.expected);
    return old.claim === now.claim && (now.claim === 'above' ? rise < 0 : rise > 0);
  }
  return admitsMore(old, now);
}

/** A list of values has grown, or a setting in a table has been switched on. */
function admitsMore(old: Term, now: Term): boolean {
  const isRedefined = old.written === now.written && now.claim === 'truthy';
  const [few, many] = [old, now].map(({ subject, expected }) => wordsIn(`${subject} ${expected}`));
  const [shorter = [], longer = []] = now.negated ? [many, few] : [few, many];
  const extra = surplus(longer, shorter, String);
  if (isRedefined && longer.length === shorter.length) return extra.join() === 'true';
  const isOfChoices = isRedefined || (now.negated ? old : now).claim === 'part';
  const values = new Set([old, now].flatMap(({ subject, expected }) => literalsAndKeysIn(`${subject} ${expected}`)));
  const addsValues = extra.every((word) => values.has(word) || word === word.toUpperCase());
  return isOfChoices && addsValues && longer.length > shorter.length && surplus(shorter, longer, String).length === 0;
}

/** A key is spelled without its quotes. */
const literalsAndKeysIn = (code: string) => [...literalsIn(code), ...(code.match(/\w+(?=:)/g) ?? [])];

const isBound = ({ claim }: Term) => claim === 'above' || claim === 'below';

/** Compares numbers, and versions such as `(3, 9)`, by the first part in which they differ. */
function compareNumbers(left: string, right: string): number {
  const [first = [], second = []] = [left, right].map((code) => (code.match(/\d+/g) ?? []).map(Number));
  return first.map((part, index) => part - (second[index] ?? 0)).find(Boolean) ?? 0;
}

/** Also a skip that was for another platform, and now holds on this one. */
export function skipsMore(old: Conditional, now: Conditional): boolean {
  return isWider(old, now) || Boolean(old.forPlatform && !now.forPlatform && now.terms?.some(({ negated }) => negated));
}

/** To leave a test out on another platform is routine, unless that is the answer to its failing here. */
export function reviewedIfRoutine(hit: Hit, { forPlatform }: Conditional, test: Test, { session }: Change): Hit {
  const place = { names: [...test.path, test.title], line: test.line, endLine: test.lastLine };
  return forPlatform && !session?.justFailed(place) ? { ...hit, severity: 'review' } : hit;
}
