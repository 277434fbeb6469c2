// A check that another one implies is no loss.
import type { Change } from '../../../core/check.ts';
import { groupBy } from '../../../core/collections.ts';
import type { Assertion } from '../../../core/facts/tests.ts';
import { literalsIn, wordsIn } from '../../../core/words.ts';
import { codeOf, isCodeChanged } from '../changed-code.ts';
import { contentOf, isCheck, type MatchedAssertion } from '../match/assertions.ts';
import { heirsOf } from '../match/heirs.ts';
import { loosening } from '../match/loosening.ts';
import type { LostAssertion } from '../match/losses.ts';
import { remembered } from '../match/matching.ts';
import {
  BARE,
  BROAD,
  EXACT,
  hasSameSubject,
  isAbsence,
  isPartOf,
  isPresence,
  PARTIAL,
  rankOf,
  truthOf,
} from '../match/strength.ts';
import { isTableDriven } from '../match/tests.ts';
import { assertionWords, namesIn, textsIn, wordsOf } from '../match/words.ts';
import { hasAll, hasMost } from '../thresholds.ts';
import { hasNewSetUp } from './rewritten.ts';

/** Whether an assertion that the change wrote or rewrote does the work of the lost one. */
export function isAbsorbed({ test, assertion }: LostAssertion, change: Change<'tests'>): boolean {
  const { changed } = heirsOf(change)(test);
  return changed(assertionWords(assertion)).some((now) => absorbs(now, assertion));
}

function absorbs(now: Assertion, lost: Assertion): boolean {
  if (now.vacuous) return false;
  // A bare `fail()` ends a search by hand, which a matcher can do.
  if (lost.claim === 'fail') return rankOf(now) >= PARTIAL;
  const [was, is] = [rankOf(lost), rankOf(now)];
  if (isPartOf(lost, now)) return ownerAbsorbs(now, lost);
  if (hasSameSubject(lost, now))
    return (was < is && (is === EXACT || was <= BROAD)) || (repeatsValue(now, lost) && is >= Math.min(was, PARTIAL));
  return isPartOf(now, lost) ? partAbsorbs(now, lost) : otherSubjectAbsorbs(now, lost);
}

const repeatsValue = (now: Assertion, { expected }: Assertion) =>
  expected !== '' && hasAll(assertionWords(now), wordsIn(expected));

function ownerAbsorbs(now: Assertion, lost: Assertion): boolean {
  const namesMember = assertionWords(now).has(wordsIn(lost.subject).at(-1) ?? '');
  const coversAll = rankOf(now) === EXACT || (now.claim === 'throws' && now.expected !== '');
  // The name of a value's type may be checked as text, or as a type.
  const namesType =
    now.claim === 'kind' && now.expected !== '' && wordsIn(lost.expected).at(-1) === wordsIn(now.expected)[0];
  return coversAll || namesType || (rankOf(now) >= PARTIAL && (repeatsValue(now, lost) || namesMember));
}

function partAbsorbs(now: Assertion, lost: Assertion): boolean {
  // A call that must not happen has no arguments to check.
  if (now.name === 'called' && now.claim === 'equal' && now.expected === '0') return true;
  // The same part is taken of both sides, and the rest of the expected value is not compared.
  if (lost.expected !== '' && now.expected.startsWith(lost.expected) && now.expected !== lost.expected) return false;
  // To check a part is to check that its owner is there.
  const is = rankOf(now);
  return rankOf(lost) <= BROAD || (is >= PARTIAL && repeatsValue(now, lost)) || (is === EXACT && Boolean(lost.ofSize));
}

function otherSubjectAbsorbs(now: Assertion, lost: Assertion): boolean {
  const [was, is] = [rankOf(lost), rankOf(now)];
  if (lost.onError && (now.claim === 'throws' || now.onError))
    return repeatsValue(now, lost) || was <= BROAD || truthOf(lost) !== undefined || now.expected.startsWith('/');
  // What a listener checked of its argument, a spy is now asked for.
  if (is >= PARTIAL && !now.negated && holdsAsMember(now, lost)) return true;
  // A value that was checked is now the key that another is looked up by.
  if (lost.expected.startsWith('"') && now.written.includes(`[${lost.expected}]`)) return is >= was;
  // What was asked of a value, as by `has(list, 'milk')`, follows from all of it.
  if (
    is === EXACT &&
    !now.ofSize &&
    (was < EXACT || truthOf(lost) !== undefined) &&
    now.subject !== '' &&
    isArgumentOf(now, lost)
  )
    return true;
  // As `expect([a, b]).toEqual([1, 2])` does.
  const gathers = now.subject.length > lost.subject.length && hasAll(assertionWords(now), wordsIn(lost.subject));
  return gathers && (is >= PARTIAL || Boolean(now.ofEach)) && (repeatsValue(now, lost) || now.claim === 'snapshot');
}

function holdsAsMember({ expected }: Assertion, lost: Assertion): boolean {
  const member = `${wordsIn(lost.subject).at(-1)}:${lost.expected}`;
  return (
    lost.claim === 'equal' && !lost.negated && (expected.includes(`${member},`) || expected.includes(`${member}}`))
  );
}

/** Whether the outer subject is a call that is given the inner one, or a part of it. */
function isArgumentOf(inner: Assertion, outer: Assertion): boolean {
  const isGiven = (value: string, call: string) =>
    [...'(,'].some((lead) => [...',).['].some((end) => call.includes(lead + value + end)));
  return isGiven(inner.subject, outer.subject) || isGiven(inner.written, outer.written);
}

/** Whether an assertion that stays could not pass unless the lost one did. */
export function isImplied({ test, assertion }: LostAssertion, change: Change<'tests'>): boolean {
  const { kept } = heirsOf(change)(test);
  return kept(assertionWords(assertion)).some(
    (pair) =>
      isInChain(assertion, pair) ||
      follows(assertion, pair) ||
      (isWeakerThan(assertion, pair) && isJustBefore(assertion, pair.before, change)),
  );
}

/** As `hasSize(2)` is in `assertThat(docks).hasSize(2).containsExactly(north, east)`. */
function isInChain(lost: Assertion, { before, after }: MatchedAssertion): boolean {
  if (before.line !== lost.line || before.text !== lost.text || before.subject !== lost.subject) return false;
  return lost.ofSize ? rankOf(after) === EXACT : rankOf(lost) === BARE && rankOf(after) > BARE;
}

function follows(lost: Assertion, { before, after }: MatchedAssertion): boolean {
  if (!isCheck(after) || after.negated || after.guards.length > lost.guards.length) return false;
  // Nothing is a part of what is missing. The value may have been another before that line.
  if (isPresence(lost) && lost.claim !== 'throws') {
    const isUsed = isPartOf(before, lost) || (hasSameSubject(before, lost) && lost.claim === 'equal');
    return isUsed && before.line >= lost.line && rankOf(after) > BARE && !isAbsence(after);
  }
  const isWhole =
    after.claim === 'equal' && !after.ofSize && (before.subject === lost.subject || isArgumentOf(before, lost));
  const [[text, ...more], [piece]] = [textsIn(after.expected), textsIn(lost.expected)];
  if (!isWhole || lost.claim !== 'part' || text === undefined || more.length > 0 || !piece) return false;
  return text.includes(piece) !== lost.negated;
}

/** Of one value at one moment: all of it says more than its size or kind, and an item shows that it has some. */
function isWeakerThan(lost: Assertion, { before, after }: MatchedAssertion): boolean {
  if (!isCheck(after) || after.negated || after.guards.length > lost.guards.length || isAbsence(after)) return false;
  // Equal values stay equal when the same is done to both.
  if (rankOf(after) === EXACT && !after.ofSize && !lost.negated && isArgumentOf(before, lost))
    return lost.expected.includes(`(${before.expected})`);
  if (lost.written.includes('(') || lost.claim === 'throws') return false;
  if (hasSameSubject(before, lost)) return rankOf(after) === EXACT && !after.ofSize && rankOf(lost) < EXACT;
  const hasSome = lost.ofSize && lost.claim === 'above' && lost.expected === '0';
  const hasKey = lost.claim === 'part' && !lost.negated && before.subject === `${lost.subject}[${lost.expected}]`;
  return isPartOf(before, lost) && rankOf(after) > BARE && (hasSome || hasKey);
}

/** Whether no line that stays lay between two assertions, and so no step. */
function isJustBefore(first: Assertion, second: Assertion, change: Change<'tests'>): boolean {
  const { old, remaining } = linesIn(change);
  const isStep = (line: string) => wordsIn(line).length > 0 && remaining.has(line);
  return first.call === second.call && first.line < second.line && !old.slice(first.line, second.line - 1).some(isStep);
}

const linesIn = remembered(({ before, after }: Change<'tests'>) => ({
  old: codeOf(before).split('\n'),
  remaining: new Set(codeOf(after).split('\n')),
}));

/** A check that something is there guards its use, and goes when that is rewritten. */
export function guardedRewrittenUse({ test, successor, assertion }: LostAssertion, change: Change<'tests'>): boolean {
  if (!successor || rankOf(assertion) !== BARE) return false;
  const uses = (other: Assertion) => isPartOf(other, assertion) || wordsIn(other.subject).includes(assertion.subject);
  const isNameGone = !wordsOf(successor).has(assertion.subject);
  return heirsOf(change)(test)
    .kept(assertionWords(assertion))
    .some(({ before, after }) => uses(before) && (before.written !== after.written || (isNameGone && !uses(after))));
}

/** Whether two arms of a branch made the same check, which now stands once, outside them. */
export function isLiftedFromArms({ test, assertion }: LostAssertion, change: Change<'tests'>): boolean {
  const conditionsOn = ({ arms = [], guards }: Assertion) => arms.length + guards.length;
  return heirsOf(change)(test)
    .kept(assertionWords(assertion))
    .some(
      ({ before, after }) =>
        before.text === assertion.text &&
        contentOf(before) === contentOf(assertion) &&
        conditionsOn(after) < Math.min(conditionsOn(before), conditionsOn(assertion)),
    );
}

/** Of `a || b`, only `b` is left, which is stricter. */
export function wasOneWayToPass({ test, successor, assertion }: LostAssertion): boolean {
  const { line, alternatives } = assertion;
  if (!alternatives || !successor) return false;
  const others = test.assertions.filter((other) => other !== assertion && other.line === line && other.alternatives);
  return others.some((other) =>
    byContent(successor.assertions)
      .get(contentOf(other))
      ?.some(
        (now) => isCheck(now) && (now.alternatives ?? 0) < alternatives && now.guards.length <= other.guards.length,
      ),
  );
}

/** Whether the line beside it said the same. If that calls something, the second answer may have differed. */
export function hadCopy({ test, assertion }: LostAssertion): boolean {
  const copies = byContent(test.assertions).get(contentOf(assertion)) ?? [];
  return copies.some(({ line, text }) => Math.abs(line - assertion.line) === 1 && text === assertion.text);
}

const byContent = remembered((assertions: readonly Assertion[]) => groupBy(assertions, contentOf));

/** The test's new assertions about the subject of a loosened one, or its parts, that pin something down. */
export function supportFor({ before, after, tests }: MatchedAssertion, change: Change<'tests'>): Assertion[] {
  const isAboutIt = (other: Assertion) =>
    hasSameSubject(other, before) ||
    isPartOf(other, before) ||
    isPartOf(other, after) ||
    other.claim === 'helper' ||
    before.claim === 'throws';
  const { freshWith, changed } = heirsOf(change)(tests.before);
  // Where several checks of one subject were rewritten, any of them may be the true successor.
  const rivals = changed(assertionWords(before)).filter((other) => hasSameSubject(other, before));
  const others = [...new Set([...freshWith(assertionWords(before)).filter(isAboutIt), ...rivals])].filter(
    (other) => other !== after && isCheck(other),
  );
  const pinsDown = (other: Assertion) =>
    rankOf(other) > BROAD || (before.claim === 'throws' && repeatsValue(other, before));
  const support = isPartOf(after, before) ? [after, ...others] : others;
  return support.some(pinsDown) ? support : [];
}

/** Whether the values that a loosened assertion expected are now spread over several. */
export function isSplitUp(pair: MatchedAssertion, change: Change<'tests'>): boolean {
  const { before, after, tests } = pair;
  if (loosening(before, after) === 'laundered') return false;
  const support = supportFor(pair, change);
  // A loop over the items says nothing of those that are missing, or of further ones.
  const isLooped = isTableDriven(tests.after) && !isTableDriven(tests.before);
  // Nor does one part of the result, though it is compared with that part of all that was expected.
  const isOnePart = support.length === 1 && (isLooped || after.expected.startsWith(before.expected));
  if (support.length === 0 || isOnePart) return false;
  const said = new Set([after, ...support].flatMap((other) => [...assertionWords(other)]));
  return hasMost(said, wordsIn(before.expected)) && hasAll(said, literalsIn(before.expected));
}

/** A check that a step went well, which the later ones build on, goes when that step or its code is rewritten. */
export function isSpentPrecondition({ test, successor, assertion }: LostAssertion, change: Change<'tests'>): boolean {
  if (!assertion.isPrecondition) return false;
  const isStepGone =
    !successor ||
    successor.calls.length < test.calls.length ||
    !hasAll(namesIn(successor), calledNames(assertion.subject));
  return isStepGone || heirsOf(change)(test).fresh.length > 0 || hasNewSetUp(test)(successor) || isCodeChanged(change);
}

const calledNames = (code: string) =>
  code
    .split('(')
    .slice(0, -1)
    .flatMap((piece) => wordsIn(piece).at(-1) ?? []);

/** A range whose one bound got wider has only moved if its other bound got narrower. */
export function isMovedRange({ before: bound, tests }: MatchedAssertion, change: Change<'tests'>): boolean {
  const opposite = { above: 'below', below: 'above' }[bound.claim as string];
  const isOtherBound = (other: MatchedAssertion) =>
    other.after.claim === opposite && other.before.subject === bound.subject;
  const others = opposite ? heirsOf(change)(tests.before).kept(assertionWords(bound)).filter(isOtherBound) : [];
  return others.some(({ before, after }) => loosening(after, before) !== undefined);
}
