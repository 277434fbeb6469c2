import type { Assertion, Claim } from '../../core/facts/tests.ts';
import { isLiteral, wordsIn } from '../../core/words.ts';
import { coverage } from './match.ts';

/** How much a claim pins down. Nothing is known of a `helper`. */
const RANKS: Readonly<Record<Claim, number>> = {
  equal: 5,
  snapshot: 5,
  close: 4,
  part: 3,
  throws: 3,
  other: 3,
  helper: 3,
  fail: 3,
  above: 2,
  below: 2,
  kind: 2,
  truthy: 1,
};
const EXACT = 5;
/** At this rank a claim says little more than that its subject is there. */
const BARE = 1;

export function rankOf({ claim, negated, ofSize, expected }: Assertion): number {
  if (negated) return claim === 'equal' || claim === 'snapshot' || claim === 'close' ? BARE : Math.min(RANKS[claim], 2);
  if (ofSize && claim === 'equal') return expected === '0' ? EXACT : 3;
  return ofSize && claim === 'above' && expected === '0' ? 1.5 : RANKS[claim];
}

export const isExact = (assertion: Assertion) => rankOf(assertion) === EXACT;

/** Whether `inner` is reached from `outer`, as `cart.total` is from `cart`. */
export function isPartOf(inner: Assertion, outer: Assertion): boolean {
  const extend = (long: string, short: string) =>
    short !== '' && long.startsWith(short) && '.[('.includes(long[short.length] ?? ' ');
  return extend(inner.subject, outer.subject) || extend(inner.written, outer.written);
}

export function hasSameSubject(a: Assertion, b: Assertion): boolean {
  return a.subject === b.subject || a.written === b.written;
}

/** Whether an assertion now says the opposite of what it did. */
export function isInverse(old: Assertion, now: Assertion): boolean {
  if (!hasSameSubject(old, now) || Boolean(old.ofSize) !== Boolean(now.ofSize)) return false;
  const truth = ({ claim, negated, expected }: Assertion) =>
    claim === 'truthy'
      ? !negated
      : claim === 'equal' && (expected === 'true' || expected === 'false')
        ? expected === 'true'
        : undefined;
  if (truth(old) !== undefined && truth(now) !== undefined) return truth(old) !== truth(now);
  if (old.ofSize && old.expected === '0' && now.expected === '0')
    return old.claim !== now.claim && isExact(old) !== isExact(now);
  if (old.claim !== now.claim || (old.claim === 'other' && stem(old) !== stem(now))) return false;
  return old.negated !== now.negated && (old.expected === now.expected || old.claim === 'throws');
}

const stem = ({ name }: Assertion) => name.replace('Not', '');

/** Whether, on one subject, `now` passes more than `old` did: for a fact, or only as it seems. */
export function loosening(old: Assertion, now: Assertion): 'fact' | 'seeming' | undefined {
  if (now.claim === 'helper' || now.claim === 'other' || old.claim === 'helper' || old.claim === 'fail')
    return undefined;
  if (isInverse(old, now)) return undefined;
  if (now.stricter?.includes(old.name) && isLaxForm(old, now)) return 'fact';
  if (old.claim === now.claim && old.negated === now.negated && Boolean(old.ofSize) === Boolean(now.ofSize))
    return widening(old, now);
  const [was, is] = [rankOf(old), rankOf(now)];
  if (is >= was || now.claim === 'throws' || saysTheSame(old, now)) return undefined;
  if (old.claim === 'throws') return is === BARE ? 'fact' : undefined;
  // Neither a negation nor an unknown matcher has a sure place among the others.
  if (old.negated || old.claim === 'other')
    return is === BARE && now.negated === (now.claim === 'equal') ? 'fact' : undefined;
  if (now.negated && is > BARE) return 'seeming';
  return was === 3 && is === 2 && !old.ofSize && !now.ofSize ? 'seeming' : 'fact';
}

/** `equal` is as good as `strictEqual` for a literal, but `toBeTruthy` is not as good as `toBe(true)`. */
function isLaxForm(old: Assertion, now: Assertion): boolean {
  return old.claim !== now.claim || old.expected !== now.expected
    ? rankOf(now) === BARE
    : !(now.name === 'toEqual' && isLiteral(now.expected));
}

/** Libraries have different words for "is true" and "is not there". */
function saysTheSame(old: Assertion, now: Assertion): boolean {
  if (old.claim === 'equal' && now.claim === 'truthy') return old.expected === String(!now.negated);
  if (old.claim === 'snapshot' && now.claim === 'throws') return true;
  // A pattern or a partial match that spells out the whole of the old value loses next to nothing.
  return old.claim === 'equal' && now.claim === 'part' && now.expected.startsWith('/^') && now.expected.includes('$/');
}

function widening(old: Assertion, now: Assertion): 'fact' | 'seeming' | undefined {
  if (old.negated) return undefined;
  const [was, is] = [Number(old.expected), Number(now.expected)];
  const wider = (now.slack ?? Number.NaN) > (old.slack ?? Number.NaN);
  switch (old.claim) {
    case 'close':
      return wider ? 'fact' : undefined;
    case 'above':
    case 'below': {
      if (old.expected === now.expected) return wider ? 'fact' : undefined;
      const gain = old.claim === 'above' ? was - is : is - was;
      // `> 0` is `>= 1`, for whole numbers.
      const isRestated = gain === 1 && (now.slack ?? 0) < (old.slack ?? 0);
      return gain > 0 && !isRestated ? 'fact' : undefined;
    }
    case 'throws':
    case 'kind':
      if (old.supertypes?.includes(now.expected) && /^[\w.]+$/.test(old.expected)) return 'fact';
      if (old.claim === 'kind' || old.expected === 'Error' || old.expected === now.expected) return undefined;
      if (now.expected === '' || now.expected === 'Error') return 'fact';
      return isCutDown(old, now) ? 'seeming' : undefined;
    default:
      if ((now.wildcards ?? 0) > (old.wildcards ?? 0) && replacesValues(old, now)) return 'fact';
      return old.claim === 'part' && isCutDown(old, now) ? 'seeming' : undefined;
  }
}

function replacesValues(old: Assertion, now: Assertion): boolean {
  return coverage(wordsIn(old.expected), new Set(wordsIn(now.expected))) < 1 || now.expected.includes('Containing(');
}

/** Whether the new expectation is a piece of the old one. */
function isCutDown(old: Assertion, now: Assertion): boolean {
  const [was, is] = [wordsIn(old.expected), wordsIn(now.expected)];
  return is.length < was.length && coverage(is, new Set(was)) === 1;
}
