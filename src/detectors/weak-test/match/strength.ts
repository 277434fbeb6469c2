import type { Assertion, Claim } from '../../../core/facts/tests.ts';
import { wordsIn } from '../../../core/words.ts';

/** How much a claim pins down. */
export const EXACT = 5;
export const PARTIAL = 3;
export const BROAD = 2;
/** Little more than that the subject is there. */
export const BARE = 1;

const RANKS: Readonly<Record<Claim, number>> = {
  equal: EXACT,
  snapshot: EXACT,
  close: 4,
  part: PARTIAL,
  throws: PARTIAL,
  other: PARTIAL,
  helper: PARTIAL,
  fail: PARTIAL,
  above: BROAD,
  below: BROAD,
  kind: BROAD,
  truthy: BARE,
};

export function rankOf({ claim, negated, ofSize, expected }: Assertion): number {
  if (negated) return RANKS[claim] > PARTIAL || claim === 'throws' ? BARE : Math.min(RANKS[claim], BROAD);
  if (ofSize && claim === 'equal') return expected === '0' ? EXACT : PARTIAL;
  if (ofSize && claim === 'close') return BROAD;
  return ofSize && claim === 'above' && expected === '0' ? (BARE + BROAD) / 2 : RANKS[claim];
}

/** Whether `inner` is reached from `outer`, as `cart.total` is from `cart`. */
export function isPartOf(inner: Assertion, outer: Assertion): boolean {
  return continues(inner.subject, outer.subject) || continues(inner.written, outer.written);
}

function continues(long: string, short: string): boolean {
  return short !== '' && long.startsWith(short) && '.[('.includes(long[short.length] ?? ' ');
}

export function hasSameSubject(a: Assertion, b: Assertion): boolean {
  return a.subject === b.subject || a.written === b.written;
}

/** For an assertion about a truth value, which one it wants. */
export function truthOf({ claim, negated, expected }: Assertion): boolean | undefined {
  if (claim === 'truthy') return !negated;
  return claim === 'equal' && (expected === 'true' || expected === 'false') ? expected === 'true' : undefined;
}

const isCallCount = ({ name, claim, ofSize }: Assertion) => name === 'called' && claim === 'equal' && ofSize;

/** Whether an assertion now says the opposite of what it did. */
export function isInverse(old: Assertion, now: Assertion): boolean {
  if (!hasSameSubject(old, now) || !old.ofSize !== !now.ofSize) return false;
  const [was, is] = [truthOf(old), truthOf(now)];
  if (was !== undefined && is !== undefined) return was !== is;
  const isSameValue = old.expected === now.expected;
  if (isCallCount(old) && now.claim === 'equal' && !isSameValue) return [old.expected, now.expected].includes('0');
  const claims = [old.claim, now.claim].sort().join();
  if (isSameValue && old.ofSize && old.expected === '0' && claims === 'above,equal') return !old.slack && !now.slack;
  if (isSameValue && claims === 'above,below') return true;
  if (old.claim !== now.claim || old.negated === now.negated) return false;
  if (old.claim === 'other') return old.name.replace('Not', '') === now.name.replace('Not', '');
  return isSameValue || old.claim === 'throws';
}

/** Whether two pieces of code differ in one name alone. */
export function isRenamed(old: string, now: string): boolean {
  const [was, is] = [wordsIn(old), wordsIn(now)];
  return was.length === is.length && was.length > 1 && new Set(was.filter((word, at) => word !== is[at])).size === 1;
}

/** `toBeDefined()` and its kin. That a call is truthy may say as much as any matcher. */
export function isPresence(assertion: Assertion): boolean {
  const { claim, negated, written } = assertion;
  return claim === 'truthy'
    ? !negated && !written.endsWith(')')
    : negated && (claim === 'throws' || isAbsence({ ...assertion, negated: false }));
}

export function isAbsence({ claim, negated, expected }: Assertion): boolean {
  return claim === 'equal' && !negated && (expected === 'null' || expected === 'undefined');
}
