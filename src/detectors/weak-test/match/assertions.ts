import type { Tick } from '../../../core/check.ts';
import { groupBy, overlap } from '../../../core/collections.ts';
import type { Assertion, Test } from '../../../core/facts/tests.ts';
import { literalsIn, wordsIn } from '../../../core/words.ts';
import { isOfEach, standIns } from '../explain/implied.ts';
import { coverage, Matching, type Pair, remembered } from './matching.ts';
import { hasSameSubject, isPartOf, rankOf } from './strength.ts';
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
const contentOf = (assertion: Assertion) => `${assertion.subject} ${claimOf(assertion)}`;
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
    return said.size === said.add(saying).size;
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
    const isKin = (other: AssertionInTest) => areKin(test, other.test);
    const isRenamed = (other: AssertionInTest) =>
      other.test.title !== test.title && isOwnerRenamed(assertion, other.assertion);
    // A bare name means something else in each test.
    const isTelling = assertion.subject.includes('(');
    const target =
      sameContent(held).find((other) => isTelling || isKin(other)) ??
      sameSpelling(held).find(isKin) ??
      sameClaim(held).filter(isRenamed).find(isKin) ??
      (isTelling && removed.has(test) && sameSubject(held)[0]);
    return target ? [{ before: assertion, after: target.assertion, tests: { before: test, after: target.test } }] : [];
  });
}

/** Whether one test could be a piece of the other. A hook is a piece of every test. */
function areKin(old: Test, now: Test): boolean {
  const [was, is] = [wordsOf(old), wordsOf(now)];
  return now.kind === 'hook' || Math.max(coverage(was, is), coverage(is, was)) >= 0.75;
}

/** Pairs by subject, drops what something else stands in for, and pairs the rest as well as it can. */
export function pairRewritten(
  matching: Matching<Assertion>,
  tests: Pair<Test>,
  isTabled: (lost: Assertion) => boolean,
): void {
  const subjectOf = (text: string, { claim }: Assertion) => (claim === 'helper' ? '' : text);
  matching
    .byKey((each) => subjectOf(each.subject, each), closeness)
    .byKey((each) => subjectOf(each.written, each), closeness)
    .byKey(({ claim, name }) => (claim === 'helper' ? name : ''), closeness);
  if (matching.before.length === 0) return;
  const isStoodIn = standIns(tests, matching);
  matching.before = matching.before.filter((lost) => !lost.incidental && !isStoodIn(lost) && !isTabled(lost));
  const repeats = repeatsIn(tests.after);
  const cannotSucceed = (old: Assertion, now: Assertion) =>
    (now.incidental && now.claim === 'helper') || repeats.has(now) || leavesOut(now, old);
  matching.byLikeness((old, now) => (cannotSucceed(old, now) ? 0 : closeness(old, now)));
}

/** Whether `whole` lists the members that it checks, and the one that `part` checked is not among them. */
function leavesOut(whole: Assertion, part: Assertion): boolean {
  const { claim, expected, subject } = whole;
  if (part.claim === 'part' && isOfEach(whole)) return coverage(literalsIn(part.expected), assertionWords(whole)) < 1;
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
  const isRelated = hasSameSubject(old, now) || isPartOf(old, now) || isPartOf(now, old);
  const isSameClaim = old.claim === now.claim && !old.ofSize === !now.ofSize;
  // Among equals, the strongest are paired first.
  const strength = (rankOf(now) + rankOf(old)) / 50;
  return (
    1 + overlap(assertionWords(old), assertionWords(now)) + (Number(isRelated) + Number(isSameClaim)) / 2 + strength
  );
}

export type Kept = MatchedAssertion;
