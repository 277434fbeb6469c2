import type { Tick } from '../../../core/check.ts';
import { groupBy, overlap } from '../../../core/collections.ts';
import type { Assertion, Test } from '../../../core/facts/tests.ts';
import { lastCallIn, literalsIn, wordsIn } from '../../../core/words.ts';
import { HALF, hasAll, hasMost } from '../thresholds.ts';
import { Matching, type Pair, remembered } from './matching.ts';
import { hasSameSubject, isPartOf, isPresence, isRenamed, rankOf } from './strength.ts';
import { isOff } from './tests.ts';
import { assertionWords, wordsOf } from './words.ts';

/** An assertion, and the test that it is in. */
export interface AssertionInTest {
  test: Test;
  assertion: Assertion;
}

/** An assertion and its successor. */
export interface MatchedAssertion extends Pair<Assertion> {
  tests: Pair<Test>;
}

/** How many tests with an assertion of one spelling are asked whether they took it over. */
const MAX_ASKED = 20;

const claimOf = ({ claim, negated, ofSize, expected }: Assertion) => `${claim} ${negated} ${!ofSize} ${expected}`;
export const contentOf = (assertion: Assertion) => `${assertion.subject} ${claimOf(assertion)}`;
const spellingOf = (assertion: Assertion) => `${assertion.written} ${claimOf(assertion)}`;

/** Whether anyone would miss the assertion. */
export const isCheck = ({ incidental, vacuous }: Assertion) => !incidental && !vacuous;

/** The assertions that say again what one did in the same run of lines, where nothing is called that could change it. */
export const repeatsIn = remembered(({ assertions }: Test) => {
  const said = new Set<string>();
  const isRepeat = (assertion: Assertion, index: number) => {
    const previous = assertions[index - 1];
    if (previous?.line !== assertion.line - 1 || previous.written.includes('(')) said.clear();
    const saying = `${assertion.text} ${assertion.subject} ${assertion.expected}`;
    const wasSaid = said.has(saying);
    said.add(saying);
    return wasSaid;
  };
  return new Set(assertions.filter(isRepeat));
});

/** Pairs the assertions of one test that say what they said. */
export function pairUnchanged({ before, after }: Pair<Test>, tick: Tick): Matching<Assertion> {
  const isAlike = (old: Assertion, now: Assertion) => old.expected === now.expected && old.name === now.name;
  return new Matching(before.assertions, after.assertions, assertionWords, tick)
    .inStep((old, now) => isAlike(old, now) && (old.subject === now.subject || old.written === now.written))
    .byKey((each) => `${each.written} ${contentOf(each)} ${each.name} ${each.slack} ${each.guards.length}`)
    .byKey(contentOf)
    .byKey(spellingOf)
    .inStep((old, now) => isAlike(old, now) && old.claim !== 'helper');
}

/** The assertions that went to another test, as they do when tests are split or merged. */
export function findMoves(
  lost: readonly AssertionInTest[],
  gained: readonly AssertionInTest[],
  removed: ReadonlySet<Test>,
): MatchedAssertion[] {
  if (lost.length === 0 || gained.length === 0) return [];
  const running = gained.filter(({ test }) => !isOff(test) && test.kind !== 'helper');
  const isNew = new Set(gained.map(({ assertion }) => assertion));
  const oldContents = remembered(
    ({ assertions }: Test) => new Set(assertions.filter((each) => !isNew.has(each)).map(contentOf)),
  );
  const isCopy = ({ test, assertion }: AssertionInTest) => oldContents(test).has(contentOf(assertion));
  const index = (keyOf: (assertion: Assertion) => string) => {
    const groups = groupBy(running, ({ assertion }) => keyOf(assertion));
    // A test that says once more what it said already has taken nothing over, unless a whole test was merged into it.
    return ({ test, assertion }: AssertionInTest) =>
      (groups.get(keyOf(assertion)) ?? []).slice(0, MAX_ASKED).filter((other) => removed.has(test) || !isCopy(other));
  };
  const [sameContent, sameSpelling, sameClaim] = [index(contentOf), index(spellingOf), index(claimOf)];
  const sameSubject = index(({ subject }) => subject);

  return lost.flatMap((held) => {
    const { test, assertion } = held;
    const isKin = (other: AssertionInTest) => areKin(test)(other.test);
    const hasNewOwner = (other: AssertionInTest) =>
      other.test.title !== test.title && isOwnerRenamed(assertion, other.assertion);
    // A bare name means something else in each test.
    const isTelling = assertion.subject.includes('(');
    const target =
      sameContent(held).find((other) => isTelling || isKin(other)) ??
      sameSpelling(held).find(isKin) ??
      sameClaim(held).filter(hasNewOwner).find(isKin) ??
      (isTelling && removed.has(test) && sameSubject(held)[0]);
    return target ? [{ before: assertion, after: target.assertion, tests: { before: test, after: target.test } }] : [];
  });
}

/** Whether one test could be a piece of the other. A hook is a piece of every test. */
const areKin = remembered((old: Test) =>
  remembered(
    (now: Test) => now.kind === 'hook' || hasMost(wordsOf(now), wordsOf(old)) || hasMost(wordsOf(old), wordsOf(now)),
  ),
);

/** Pairs by subject, sets aside what became a row, and pairs what is left where it has to do with each other. */
export function pairRewritten(
  matching: Matching<Assertion>,
  tests: Pair<Test>,
  isTabled: (lost: Assertion) => boolean,
): void {
  const subjectOf = (each: Assertion) => (each.claim === 'helper' ? '' : each.subject);
  const writtenOf = (each: Assertion) => (each.claim === 'helper' ? '' : each.written);
  const ifThrows = (key: string, { claim, negated }: Assertion) => (claim === 'throws' && !negated ? key : '');
  matching
    // What has to fail is often respelled, and may hold an assertion on the same subject.
    .byKey((each) => ifThrows(each.subject, each), closeness)
    .byKey((each) => ifThrows(each.expected, each), closeness)
    // One subject may be checked at several moments, which only their order tells apart.
    .byEvenKey((each) => (each.ofSize ? '' : subjectOf(each)))
    .byKey(subjectOf, closeness)
    .byKey(writtenOf, closeness)
    .byKey(({ claim, name }) => (claim === 'helper' ? name : ''), closeness);
  if (matching.before.length === 0) return;
  matching.before = matching.before.filter((lost) => !lost.incidental && !isTabled(lost));
  const repeats = repeatsIn(tests.after);
  const maySucceed = (old: Assertion, now: Assertion) =>
    !now.incidental && !repeats.has(now) && !leavesOut(now, old) && (isRelated(old, now) || saysLittle(now));
  const likeness = (old: Assertion, now: Assertion) => (maySucceed(old, now) ? closeness(old, now) : 0);
  // One that cannot fail takes the place of another only where no real one does.
  matching
    .byLikeness((old, now) => (isCheck(now) && isRelated(old, now) ? likeness(old, now) : 0))
    .byLikeness(likeness);
}

/** Such an assertion is put in the place of any other. */
export const saysLittle = (assertion: Assertion) => Boolean(assertion.vacuous) || isPresence(assertion);

/** Whether two assertions are about one thing, or about a thing and its part. */
export function isOnOneThing(old: Assertion, now: Assertion): boolean {
  const hasNewName = old.expected === now.expected && isRenamed(old.subject, now.subject);
  const isWrapped = now.subject.includes(`(${old.subject})`);
  return hasSameSubject(old, now) || isPartOf(old, now) || isPartOf(now, old) || hasNewName || isWrapped;
}

function isRelated(old: Assertion, now: Assertion): boolean {
  const isOnError = (old.claim === 'throws' || old.onError) && (now.claim === 'throws' || now.onError);
  const hasNewInput =
    old.claim === now.claim && lastCallIn(old.subject) !== '' && lastCallIn(old.subject) === lastCallIn(now.subject);
  return (
    isOnOneThing(old, now) || isOnError || hasNewInput || overlap(assertionWords(old), assertionWords(now)) >= HALF
  );
}

/** Whether `whole` lists the members that it checks, and the one that `part` checked is not among them. */
export function leavesOut(whole: Assertion, part: Assertion): boolean {
  const { claim, expected, subject } = whole;
  if (part.claim === 'part' && whole.ofEach) return !hasAll(assertionWords(whole), literalsIn(part.expected));
  const isListing = claim === 'part' && expected.startsWith('{') && !expected.includes('...');
  if (!isListing || !part.subject.startsWith(`${subject}.`)) return false;
  return !wordsIn(expected).includes(wordsIn(part.subject.slice(subject.length))[0] ?? '');
}

/** `writer.flush()` and `output.flush()`. */
function isOwnerRenamed(old: Assertion, now: Assertion): boolean {
  const member = ({ subject }: Assertion) => subject.slice(subject.indexOf('.') + 1);
  return old.subject.includes('(') && member(old) === member(now) && /^\w+\./.test(old.subject);
}

function closeness(old: Assertion, now: Assertion): number {
  const isNear = hasSameSubject(old, now) || isPartOf(old, now) || isPartOf(now, old);
  const isSameClaim = old.claim === now.claim && !old.ofSize === !now.ofSize;
  // Among equals, the strongest are paired first.
  const strength = (rankOf(now) + rankOf(old)) / 50;
  return 1 + overlap(assertionWords(old), assertionWords(now)) + (Number(isNear) + Number(isSameClaim)) / 2 + strength;
}
