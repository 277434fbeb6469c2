import { overlap, surplus } from '../../../core/collections.ts';
import type { Assertion } from '../../../core/facts/tests.ts';
import { isLiteral, literalsIn, oneOf, wordsIn } from '../../../core/words.ts';
import { HALF, hasAll } from '../thresholds.ts';
import {
  BARE,
  BROAD,
  EXACT,
  hasSameSubject,
  isAbsence,
  isInverse,
  isPartOf,
  isPresence,
  isRenamed,
  PARTIAL,
  rankOf,
  truthOf,
} from './strength.ts';
import { plainWords } from './words.ts';

/**
 * - `fact`: the new assertion passes all that the old one did, and more. `laundered`: so it does, since it alters the result first.
 * - `cut down`: it names fewer of the same values. `bound`: it has another number for a limit.
 * - `seeming`: it is the weaker kind of claim, but the two cannot be compared.
 */
export type Loosening = 'fact' | 'laundered' | 'cut down' | 'bound' | 'seeming' | undefined;

const ANY_ERROR = oneOf('Error Exception Throwable BaseException');
const ANY_TEXT = oneOf('/./ /.*/ /.+/ /^/ /^.*$/ ".*" ".+"');
const ENDS_IN_OWNER = /[^.]\.$/;
/** Functions that give one result for many arguments are called by these words, in any language. */
const LOSSY = oneOf(`sort sorted set unique trim strip lower lowercase upper uppercase casefold replace filter slice
  min max clamp clip distinct normalize abs round floor ceil trunc keys type typeof bool boolean`);

const factIf = (holds: boolean): Loosening => (holds ? 'fact' : undefined);
const seemingIf = (holds: boolean): Loosening => (holds ? 'seeming' : undefined);

/** Whether `now` passes more than `old` did: for a fact, or only as it seems. */
export function loosening(old: Assertion, now: Assertion): Loosening {
  if (old.vacuous || now.vacuous || old.incidental) return undefined;
  const isHedged = (now.alternatives ?? 0) > (old.alternatives ?? 0) && old.negated === now.negated;
  if (isHedged && hasSameSubject(old, now) && old.expected === now.expected) return 'fact';
  if (old.claim === 'helper') return isGivenFewerValues(old, now) ? 'cut down' : undefined;
  const isOpaque = old.claim === 'fail' || now.claim === 'helper' || now.claim === 'other';
  return isOpaque || now.incidental ? undefined : ofKnownClaims(old, now);
}

function ofKnownClaims(old: Assertion, now: Assertion): Loosening {
  if (isNoLongerCalled(old, now)) return 'fact';
  if (isLaundered(old, now)) return 'laundered';
  if (old.subject !== now.subject && isPartOf(old, now)) return fromPartToOwner(old, now);
  if (hasSameSubject(old, now)) return ofOneSubject(old, now);
  if (isPartOf(now, old)) return fromOwnerToPart(old, now);
  return ofAnotherSubject(old, now);
}

/** Whether a helper's call has lost a named value, and gained nothing. */
function isGivenFewerValues(old: Assertion, now: Assertion): boolean {
  const given = ({ subject, expected }: Assertion) => `${subject} ${expected}`;
  const [was, is] = [wordsIn(given(old)), wordsIn(given(now))];
  const values = new Set(literalsIn(given(old)));
  const dropped = surplus(was, is, String);
  const isNamedValue = dropped.some((word) => values.has(word)) && dropped.some((word) => !values.has(word));
  return old.name === now.name && isNamedValue && surplus(is, was, String).length === 0;
}

/** Whether the helper that holds the assertion was called with an expected value, and is now only named. */
function isNoLongerCalled(old: Assertion, now: Assertion): boolean {
  const isOnlyNamed = now.call !== undefined && old.call?.text.startsWith(`${now.call.text}(`) === true;
  return isOnlyNamed && isLiteral(old.expected) && literalsIn(now.expected).length === 0 && now.subject === now.written;
}

/** `toLowerCase` and `TrimSpace` are, and `type_cast_value` is not. */
function isLossy(name: string): boolean {
  const words = plainWords(name).filter(
    (word) => word !== 'to' && word !== 'case' && word !== 'space' && word !== 'all',
  );
  return words.length > 0 && words.every(LOSSY.test);
}

/** Whether the result is now sorted, trimmed, rounded or overwritten before it is compared. */
function isLaundered(old: Assertion, now: Assertion): boolean {
  const at = now.subject.indexOf(old.subject);
  if (old.negated || rankOf(old) <= PARTIAL || rankOf(now) <= PARTIAL || at < 0) return false;
  // `spy.calls` is not made from `calls`, whatever `spy` is made from.
  if (ENDS_IN_OWNER.test(now.subject.slice(0, at))) return false;
  // A member that only the new value names was not compared before.
  const isNewMember = (member: string) =>
    surplus(wordsIn(now.expected), wordsIn(old.expected), String).includes(wordsIn(member).at(-1) ?? '');
  const overwritten = surplus(now.overwritten ?? [], old.overwritten ?? [], String).filter(
    (each) => !isNewMember(each),
  );
  const callsAround = now.subject.replace(old.subject, ' ').match(/\w+(?=\(| )/g) ?? [];
  const isAltered = overwritten.length > 0 || callsAround.some(isLossy);
  // With a new expected value, it is another check. One that was rounded too has lost its decimals.
  const [was, is] = [plainWords(old.expected), plainWords(now.expected)];
  return isAltered && (hasAll(new Set(is), was) || Math.abs(numberOf(old) - numberOf(now)) < 1);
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
  // To find an element by its text is to check that text.
  const isLookedUp =
    old.expected.startsWith('"') && !old.subject.includes(old.expected) && now.subject.includes(old.expected);
  if (isLookedUp && (isPresence(now) || now.claim === 'kind')) return undefined;
  const verdict = ofOneSubject(old, now);
  if (!verdict || isRenamed(old.subject, now.subject) || isRenamed(old.written, now.written)) return verdict;
  const isRelated = overlap(new Set(wordsIn(old.subject)), new Set(wordsIn(now.subject))) >= HALF;
  const isWeak = isPresence(now) || (isRelated && rankOf(now) === BROAD && !now.negated);
  return seemingIf(isWeak && rankOf(old) >= PARTIAL && truthOf(old) === undefined);
}

function ofOneSubject(old: Assertion, now: Assertion): Loosening {
  const isDenial = old.claim === now.claim && old.expected === now.expected && old.negated !== now.negated;
  if (isDenial || isInverse(old, now)) return undefined;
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

/** A lax equality is as good as a strict one for a literal, but "truthy" is not as good as "true". */
function isLaxForm(old: Assertion, now: Assertion): boolean {
  if (old.claim !== now.claim)
    return rankOf(now) === BARE && !(isAbsence(old) && !now.negated) && (!old.negated || now.claim !== 'truthy');
  return old.expected === now.expected && !old.negated && !(now.literalSafe && (isLiteral(now.expected) || now.ofSize));
}

/** Libraries have different words for "is true", and a pattern may spell out a whole value. */
function saysTheSame(old: Assertion, now: Assertion): boolean {
  if (truthOf(old) !== undefined) return truthOf(old) === truthOf(now);
  // A count may be asked for, or be taken of the things themselves.
  if (old.claim === now.claim && now.ofSize && old.expected === now.expected) return true;
  // `a == 1 || a == 2` is `isAnyOf(1, 2)`.
  if (old.alternatives && now.claim === 'part') return true;
  if (old.ofSize && old.expected === '0' && now.negated && now.claim !== 'equal') return true;
  if (old.claim !== 'equal' || now.claim !== 'part') return false;
  return (
    (now.name === 'matches' && now.expected === old.expected) ||
    (now.expected.startsWith('/^') && now.expected.includes('$/') && !/[^\\][.*+?|[]|\\[dws]/.test(now.expected))
  );
}

/** The same claim, with more room in its arguments. */
function widening(old: Assertion, now: Assertion): Loosening {
  if (old.negated) return undefined;
  const hasMoreSlack = (now.slack ?? Number.NaN) > (old.slack ?? Number.NaN);
  if (old.expected === now.expected || old.claim === 'close') return factIf(hasMoreSlack);
  if (old.claim === 'above' || old.claim === 'below') return isBoundWider(old, now) ? 'bound' : undefined;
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
  if (!now.isChoice || old.expected === '') return false;
  const [was, is] = [membersOf(old.expected), membersOf(now.expected)];
  return is.length > was.length && hasAll(new Set(is), was);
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
  // A further argument is no looser than none.
  if (now.expected.startsWith(`${old.expected},`)) return false;
  const isLax = surplus(was, is, String).length > 0 || hasAll(new Set(is), was);
  return isLax && surplus(is, was, String).every((word) => now.wildcardWords?.includes(word));
}

/** Whether the new expectation is the old one less some of its members, or a piece of its text. */
function isCutDown({ expected: old }: Assertion, { expected: now }: Assertion): boolean {
  if (wordsIn(now).length >= wordsIn(old).length) return false;
  // Of several arguments, the last may be gone or be a shorter text. Anything else is another value.
  if (now.startsWith('"') && !now.endsWith('"')) return old.startsWith(`${now},`);
  if (now.startsWith('"') || now.startsWith('/')) return !old.includes('|') && old.includes(now.slice(1, -1));
  return (now.startsWith('{') || now.startsWith('[')) && hasAll(new Set(membersOf(old)), membersOf(now));
}
