import type { Tick } from '../../core/check.ts';
import { groupBy, overlap, surplus } from '../../core/collections.ts';
import type { Assertion, Test } from '../../core/facts/tests.ts';
import { calleeWords } from '../../core/words.ts';
import { coverage, Matching, type Pair } from './match.ts';
import { isOff, wordsOf } from './pair-tests.ts';
import { absorbs, assertionWords, isHandedTo } from './stand-ins.ts';
import { BARE, hasSameSubject, isPartOf, rankOf } from './strength.ts';

/** An assertion, and the test that it is in. */
export interface Held {
  test: Test;
  assertion: Assertion;
}

/** An assertion and its successor. */
export interface Kept extends Pair<Assertion> {
  tests: Pair<Test>;
}

/** How many tests with an assertion of one spelling are asked whether they took it over. */
const MAX_ASKED = 20;

const claimOf = ({ claim, negated, ofSize, expected }: Assertion) => `${claim} ${negated} ${!ofSize} ${expected}`;
const contentOf = (assertion: Assertion) => `${assertion.subject} ${claimOf(assertion)}`;
const spellingOf = (assertion: Assertion) => `${assertion.written} ${claimOf(assertion)}`;

/** Whether anyone would miss the assertion. */
export const isCheck = ({ incidental, vacuous }: Assertion) => !incidental && !vacuous;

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
export function findMoves(lost: readonly Held[], gained: readonly Held[], removed: ReadonlySet<Test>): Kept[] {
  if (lost.length === 0 || gained.length === 0) return [];
  const running = gained.filter(({ test }) => !isOff(test) && test.kind !== 'helper');
  const index = (keyOf: (assertion: Assertion) => string) => groupBy(running, ({ assertion }) => keyOf(assertion));
  const [byContent, bySpelling, byClaim] = [index(contentOf), index(spellingOf), index(claimOf)];
  const bySubject = index(({ subject }) => subject);

  return lost.flatMap(({ test, assertion }) => {
    const own = wordsOf(test);
    const isKin = ({ test: other }: Held) =>
      other.kind === 'hook' || Math.max(coverage(own, wordsOf(other)), coverage(wordsOf(other), own)) >= 0.75;
    // A bare name means something else in each test.
    const isTelling = assertion.subject.includes('(');
    const target =
      byContent
        .get(contentOf(assertion))
        ?.slice(0, MAX_ASKED)
        .find((other) => isTelling || isKin(other)) ??
      bySpelling.get(spellingOf(assertion))?.slice(0, MAX_ASKED).find(isKin) ??
      byClaim
        .get(claimOf(assertion))
        ?.slice(0, MAX_ASKED)
        .find(
          (other) => other.test.title !== test.title && isOwnerRenamed(assertion, other.assertion) && isKin(other),
        ) ??
      (isTelling && removed.has(test) ? bySubject.get(assertion.subject)?.[0] : undefined);
    return target ? [{ before: assertion, after: target.assertion, tests: { before: test, after: target.test } }] : [];
  });
}

/** Pairs by subject, drops what other assertions stand in for, and pairs the rest as well as it can. */
export function pairRewritten(
  matching: Matching<Assertion>,
  tests: Pair<Test>,
  stays: (assertion: Assertion) => boolean,
  isTabled: (lost: Assertion) => boolean,
): void {
  matching.before = matching.before.filter(stays);
  matching.after = matching.after.filter(stays);
  if (matching.before.length === 0) return;
  const fresh = surplus(
    tests.after.assertions,
    tests.before.assertions,
    (each) => `${calleeWords(each.matcher)} ${spellingOf(each)}`,
  );
  const subjectOf = (text: string, { claim }: Assertion) => (claim === 'helper' ? '' : text);
  matching
    .byKey((each) => subjectOf(each.subject, each), closeness)
    .byKey((each) => subjectOf(each.written, each), closeness)
    .byKey(({ claim, name }) => (claim === 'helper' ? name : ''), closeness);

  const hasNewHelper = matching.after.some(({ claim }) => claim === 'helper');
  const isOutOfSight = ({ call }: Assertion) => {
    const name = calleeWords(call?.text ?? '').at(-1) ?? '';
    return tests.after.words.includes(name) && !tests.after.helperWords.includes(name);
  };
  const hasNewLoop = tests.after.hiddenRows && !tests.before.hiddenRows;
  // A check that something is there guards the checks of its parts, and goes when those are rewritten.
  const rewritten = [
    ...matching.before,
    ...matching.pairs.flatMap(({ before, after }) => (before.written === after.written ? [] : before)),
  ];
  const wasGuard = (lost: Assertion) =>
    fresh.length > 0 && rankOf(lost) === BARE && rewritten.some((old) => isPartOf(old, lost));
  // Set-up that is replaced takes its `if err != nil` with it.
  const hasNewCode = coverage(tests.after.words, wordsOf(tests.before)) < 1;
  const newCalls = surplus(tests.after.calls, tests.before.calls, (call) => calleeWords(call).at(-1) ?? '');
  const isStoodIn = (lost: Assertion) =>
    newCalls.some((call) => isHandedTo(call, lost)) ||
    (hasNewCode && isNoError(lost)) ||
    wasGuard(lost) ||
    hasNewHelper ||
    isOutOfSight(lost) ||
    fresh.some((now) => absorbs(now, lost) || (hasNewLoop && now.claim === lost.claim)) ||
    isTabled(lost);
  matching.before = matching.before.filter((lost) => !lost.incidental && !isStoodIn(lost));
  matching.byLikeness((old, now) =>
    now.incidental && now.claim !== 'fail' && !hasSameSubject(old, now) ? 0.5 : closeness(old, now),
  );
}

/** `writer.flush()` and `output.flush()`. */
function isOwnerRenamed(old: Assertion, now: Assertion): boolean {
  const member = ({ subject }: Assertion) => subject.slice(subject.indexOf('.') + 1);
  return old.subject.includes('(') && member(old) === member(now) && /^\w+\./.test(old.subject);
}

function isNoError({ claim, negated, expected, written, name }: Assertion): boolean {
  return (
    (written === 'err' || written.endsWith('Err') || name === 'NoError') &&
    claim === 'equal' &&
    expected === 'null' &&
    !negated
  );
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
