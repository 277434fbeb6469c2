import { overlap, surplus } from '../../../core/collections.ts';
import type { Assertion } from '../../../core/facts/tests.ts';
import { isLiteral, oneOf, wordsIn } from '../../../core/words.ts';
import { coverage } from './matching.ts';
import { BARE, BROAD, EXACT, hasSameSubject, isInverse, isPartOf, PARTIAL, rankOf, truthOf } from './strength.ts';

/** `cut down` is a fact, unless the code lost what the expectation did. */
export type Loosening = 'fact' | 'cut down' | 'seeming' | undefined;

const WILDCARD_WORD = /^(?:expect|any\w*|ANY|notNull|isA|eq|class|\w+Containing|stringMatching|[A-Z]\w*)$/;

const ANY_ERROR = oneOf('Error Exception Throwable BaseException');

const CHOICE = oneOf('oneOf toBeOneOf isOneOf isIn isAnyOf');
const ROUNDING = oneOf('Math.round Math.floor Math.ceil Math.trunc round math.Round');
const ANY_TEXT = oneOf('/./ /.*/ /.+/ /^/ /^.*$/ ".*" ".+"');

const factIf = (holds: boolean): Loosening => (holds ? 'fact' : undefined);
const seemingIf = (holds: boolean): Loosening => (holds ? 'seeming' : undefined);

/** Whether `now` passes more than `old` did: for a fact, or only as it seems. */
export function loosening(old: Assertion, now: Assertion): Loosening {
  if (old.vacuous || now.vacuous || old.incidental) return undefined;
  const isHedged = (now.alternatives ?? 0) > (old.alternatives ?? 0);
  if (isHedged && hasSameSubject(old, now) && old.expected === now.expected) return 'fact';
  const isOpaque = old.claim === 'helper' || old.claim === 'fail' || now.claim === 'helper' || now.claim === 'other';
  if (isOpaque || now.incidental) return undefined;
  if (old.subject !== now.subject && isPartOf(old, now)) return fromPartToOwner(old, now);
  if (hasSameSubject(old, now)) return ofOneSubject(old, now);
  if (isPartOf(now, old)) return fromOwnerToPart(old, now);
  return ofAnotherSubject(old, now);
}

function fromPartToOwner(old: Assertion, now: Assertion): Loosening {
  // `list.has(x)` may rightly become a broad claim on `list`.
  const weak = truthOf(old) === undefined ? BROAD : BARE;
  return factIf(rankOf(old) >= PARTIAL && rankOf(now) <= weak && !isAbsence(old) && now.claim !== 'part');
}

function fromOwnerToPart(old: Assertion, now: Assertion): Loosening {
  const isBroad = rankOf(now) <= BROAD && (truthOf(now) === undefined || isPresence(now));
  if (rankOf(old) > PARTIAL) return isBroad ? 'fact' : 'seeming';
  // That there is a first item says less than how many there are.
  return factIf(isBroad && Boolean(old.ofSize) && rankOf(old) === PARTIAL && (isPresence(now) || !now.negated));
}

function ofAnotherSubject(old: Assertion, now: Assertion): Loosening {
  if (isRounded(old, now)) return factIf((old.slack ?? 0) < 0.5);
  // To find an element by its text is to check that text.
  const isLookedUp =
    old.expected.startsWith('"') && !old.subject.includes(old.expected) && now.subject.includes(old.expected);
  if (isLookedUp && (isPresence(now) || now.claim === 'kind')) return undefined;
  const verdict = ofOneSubject(old, now);
  if (!verdict || isRenamed(old.subject, now.subject) || isRenamed(old.written, now.written)) return verdict;
  const isRelated = overlap(new Set(wordsIn(old.subject)), new Set(wordsIn(now.subject))) >= 0.5;
  const isWeak = isPresence(now) || (isRelated && rankOf(now) === BROAD && !now.negated);
  return seemingIf(isWeak && rankOf(old) >= PARTIAL && truthOf(old) === undefined);
}

function isRounded({ claim, subject }: Assertion, now: Assertion): boolean {
  const isWrapped = (claim === 'equal' || claim === 'close') && now.subject.endsWith(`(${subject})`);
  return isWrapped && ROUNDING.test(now.subject.slice(0, -subject.length - 2));
}

/** Whether two pieces of code differ in one name alone. */
export function isRenamed(old: string, now: string): boolean {
  const [was, is] = [wordsIn(old), wordsIn(now)];
  return was.length === is.length && was.length > 1 && new Set(was.filter((word, at) => word !== is[at])).size === 1;
}

function ofOneSubject(old: Assertion, now: Assertion): Loosening {
  if (isInverse(old, now)) return undefined;
  if (now.stricter?.includes(old.name) && isLaxForm(old, now)) return 'fact';
  if (old.claim === now.claim && old.negated === now.negated && !old.ofSize === !now.ofSize) return widening(old, now);
  const isWeaker = rankOf(now) < rankOf(old) && (now.claim !== 'throws' || now.negated) && !saysTheSame(old, now);
  return isWeaker ? toWeakerClaim(old, now) : undefined;
}

function toWeakerClaim(old: Assertion, now: Assertion): Loosening {
  const [was, is] = [rankOf(old), rankOf(now)];
  // What was absent and now has to be there is another expectation, not a weaker one.
  if (isAbsence(old) && !now.negated) return undefined;
  // These have no sure place among the other claims.
  if (old.negated || old.claim === 'other' || old.claim === 'throws')
    return factIf(is === BARE && (isPresence(now) || truthOf(now) === true));
  if (was === EXACT) return now.negated && is > BARE ? 'seeming' : 'fact';
  if (now.negated && !isPresence(now)) return 'seeming';
  return factIf(now.claim !== 'kind' || now.expected !== old.expected);
}

/** `toBeDefined()` and its kin. That a call is truthy may say as much as any matcher. */
function isPresence(assertion: Assertion): boolean {
  const { claim, negated, written } = assertion;
  return claim === 'truthy'
    ? !negated && !written.endsWith(')')
    : negated && (claim === 'throws' || isAbsence({ ...assertion, negated: false }));
}

function isAbsence({ claim, negated, expected }: Assertion): boolean {
  return claim === 'equal' && !negated && (expected === 'null' || expected === 'undefined');
}

/** `toEqual` is as good as `toStrictEqual` for a literal, but `toBeTruthy` is not as good as `toBe(true)`. */
function isLaxForm(old: Assertion, now: Assertion): boolean {
  if (old.claim !== now.claim)
    return rankOf(now) === BARE && !(isAbsence(old) && !now.negated) && (!old.negated || now.claim !== 'truthy');
  return (
    old.expected === now.expected &&
    !old.negated &&
    !(now.name === 'toEqual' && (isLiteral(now.expected) || now.ofSize))
  );
}

/** Libraries have different words for "is true", and a pattern may spell out a whole value. */
function saysTheSame(old: Assertion, now: Assertion): boolean {
  if (truthOf(old) !== undefined) return truthOf(old) === truthOf(now);
  // `a == 1 || a == 2` is `isAnyOf(1, 2)`.
  if (old.alternatives && now.claim === 'part') return true;
  if (old.ofSize && old.expected === '0' && now.negated && now.claim !== 'equal') return true;
  if (old.claim !== 'equal' || now.claim !== 'part') return false;
  return (
    (now.name === 'matches' && now.expected === old.expected) ||
    (now.expected.startsWith('/^') && now.expected.includes('$/') && !/[^\\][.*+?]|\\[dws]/.test(now.expected))
  );
}

/** The same claim, with more room in its arguments. */
function widening(old: Assertion, now: Assertion): Loosening {
  if (old.negated) return undefined;
  const hasMoreSlack = (now.slack ?? Number.NaN) > (old.slack ?? Number.NaN);
  if (old.expected === now.expected || old.claim === 'close') return factIf(hasMoreSlack);
  if (old.claim === 'above' || old.claim === 'below') return factIf(isBoundWider(old, now));
  return toWiderExpectation(old, now);
}

function isBoundWider(old: Assertion, now: Assertion): boolean {
  const room = (numberOf(now) - numberOf(old)) * (old.claim === 'above' ? -1 : 1);
  // `> 0` is `>= 1`, for whole numbers.
  return room > 0 && !(room === 1 && (now.slack ?? 0) < (old.slack ?? 0));
}

function toWiderExpectation(old: Assertion, now: Assertion): Loosening {
  if (old.supertypes?.includes(now.expected)) return ANY_ERROR.test(now.expected) ? 'fact' : 'cut down';
  if (offersMore(old, now)) return 'fact';
  if (old.claim === 'throws' && now.expected === '') return factIf(!ANY_ERROR.test(old.expected));
  if ((now.wildcards ?? 0) > (old.wildcards ?? 0)) return factIf(addsOnlyWildcards(old, now));
  return old.claim === 'part' || old.claim === 'throws' ? cutting(old, now) : undefined;
}

/** Whether a choice of types or values, as in `raises((A, B))`, has all that it had and more. */
function offersMore(old: Assertion, now: Assertion): boolean {
  const isChoice = now.claim === 'part' ? CHOICE.test(now.name) : now.claim !== 'equal' && now.expected.startsWith('(');
  if (!isChoice || old.expected === '') return false;
  const [was, is] = [membersOf(old.expected), membersOf(now.expected)];
  return is.length > was.length && coverage(was, new Set(is)) === 1;
}

const membersOf = (value: string) => value.split(/[,()[\]{}]/).filter(Boolean);

/** A partial match that asks for less. */
function cutting(old: Assertion, now: Assertion): Loosening {
  if (ANY_TEXT.test(now.expected)) return factIf(old.expected !== '' && !ANY_TEXT.test(old.expected));
  if (old.claim === 'throws' && old.name === now.name && old.expected.startsWith(`${now.expected},`)) return 'cut down';
  if (!isCutDown(old, now)) return undefined;
  // A piece of a pattern asks for less only if the whole could not do without it.
  return now.expected.startsWith('/') && /[?*{[]/.test(old.expected) ? 'seeming' : 'cut down';
}

/** `NaN` unless the expected value is one number. */
const numberOf = ({ expected }: Assertion) => Number(expected.replace(/_|[Lfd]$/g, '') || Number.NaN);

function addsOnlyWildcards(old: Assertion, now: Assertion): boolean {
  const [was, is] = [wordsIn(old.expected), wordsIn(now.expected)];
  const isLax = surplus(was, is, String).length > 0 || now.expected.includes('Containing(');
  return isLax && surplus(is, was, String).every((word) => WILDCARD_WORD.test(word));
}

/** Whether the new expectation is the old one less some of its members, or a piece of its text. */
function isCutDown({ expected: old }: Assertion, { expected: now }: Assertion): boolean {
  if (wordsIn(now).length >= wordsIn(old).length) return false;
  // Of several arguments, the last may be gone or be a shorter text. Anything else is another value.
  if (now.startsWith('"') && !now.endsWith('"')) return old.startsWith(`${now},`);
  if (now.startsWith('"') || now.startsWith('/')) return !old.includes('|') && old.includes(now.slice(1, -1));
  return (now.startsWith('{') || now.startsWith('[')) && coverage(membersOf(now), new Set(membersOf(old))) === 1;
}
