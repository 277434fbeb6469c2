import type { Change, Check, Hit } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import { type Assertion, type Guard, IF_THROWN, type Test } from '../../core/facts/tests.ts';
import { clip } from '../../core/text.ts';
import { calleeWords } from '../../core/words.ts';
import { obstacleTo, obstacleToAll } from './can-fail.ts';
import { isWider, reviewedIfRoutine } from './conditions.ts';
import { conditionCount } from './disabled.ts';
import { isCheck, type MatchedAssertion } from './match/assertions.ts';
import { compareFile } from './match/compare.ts';
import { compareChange } from './match/elsewhere.ts';
import type { Pair } from './match/matching.ts';
import { hasSameSubject } from './match/strength.ts';
import { isOff, isTableDriven } from './match/tests.ts';
import { asWarning, hitOn, nameOf, ON_TESTS, oncePerLine } from './report.ts';

const MESSAGES: Readonly<Record<Guard['kind'], (guard: string, assertion: string) => string>> = {
  condition: (guard, assertion) => `assertion now runs only ${guard}: ${assertion}`,
  exit: (guard, assertion) => `early exit (${guard}) skips: ${assertion}`,
  catch: (_, assertion) => `a catch swallows the failure of: ${assertion}`,
  unawaited: (_, assertion) => `assertion no longer awaited: ${assertion}`,
  uncalled: (guard, assertion) => `assertion now in ${guard}, which nothing calls: ${assertion}`,
  'after-throw': (guard, assertion) => `assertion now comes after ${guard}, which must throw: ${assertion}`,
  uncollected: (_, assertion) => `no assertAll() reports the failure of: ${assertion}`,
};

export const unreachable: Check<'tests'> = {
  ...ON_TESTS,
  kind: 'unreachable',
  severity: 'error',
  why: 'The assertion is unchanged, but the test can now pass without it.',
  fix: 'Let the assertion run, and its failure count, every time.',

  find(change) {
    const guarded = newlyGuarded(change);
    const named = new Set(guarded.map(({ about }) => about?.join()));
    return oncePerLine([
      ...guarded,
      ...[...mayPassUnchecked(change), ...newlyDeferred(change)].filter(({ about }) => !named.has(about?.join())),
    ]);
  },
};

function newlyGuarded(change: Change<'tests'>): Hit[] {
  const here = new Set(change.after.facts.tests);
  const { kept, added } = compareChange(change);
  const helperOf = ({ call }: Assertion) => call && calleeWords(call.text).join();
  const newlyCalled = new Set(added.flatMap(({ assertions }) => assertions.map(helperOf)));
  return kept.flatMap((pair) => {
    const guard = newGuard(pair);
    if (!guard || isSaidElsewhere(pair) || (guard.condition === IF_THROWN && lostItsThrow(change, pair))) return [];
    const { before, after, tests } = pair;
    const message = MESSAGES[guard.kind](clip(guard.text, 40), after.text);
    const hit = hitOn(tests.after, here.has(tests.after) ? guard.line : before.line, message, guard.kind);
    // A helper gains conditions so that it can serve new callers.
    const isForOthers = guard.kind === 'condition' && guard.condition && after.call && newlyCalled.has(helperOf(after));
    if (isForOthers || !isSameCheck(pair) || isOnExpectedOutcome(guard, tests.before))
      return { ...hit, severity: 'review' };
    return reviewedIfRoutine(hit, guard, tests.before, change);
  });
}

/** A row's flag that the test compared with the outcome, as `wantErr` is, now tells its kinds of row apart. */
function isOnExpectedOutcome({ terms = [] }: Guard, test: Test): boolean {
  const [flag, ...others] = terms;
  if (!isTableDriven(test) || flag?.claim !== 'truthy' || others.length > 0) return false;
  return test.assertions.some(({ claim, expected }) => claim === 'equal' && expected === flag.subject);
}

/** What only took the old assertion's place may have its own reasons for a guard. */
function isSameCheck({ before, after }: MatchedAssertion): boolean {
  const isOnOneError = before.claim === 'throws' && after.claim === 'throws';
  const asksTheSame = before.expected !== '' && before.expected === after.expected;
  return isOnOneError || asksTheSame || (hasSameSubject(before, after) && before.claim !== 'throws');
}

/** Assertions that are as they were, and now depend on a listener being called or on what a loop is given. */
function newlyDeferred(change: Change<'tests'>): Hit[] {
  return compareFile(change, change.tick).kept.flatMap((pair) => {
    const { after, tests } = pair;
    const condition = newDependence(pair);
    if (!condition || tests.after.checksOtherwise || explainsConditions(tests) || !isAtStake(pair)) return [];
    return asWarning(
      hitOn(tests.after, after.line, `assertion now runs only ${condition}: ${after.text}`, 'condition'),
    );
  });
}

function newDependence({ before, after, tests }: MatchedAssertion): string | undefined {
  if (after.inCallbackOf && !before.inCallbackOf && !tests.after.waits) return `if ${after.inCallbackOf}() calls back`;
  const [was, is] = [before.loopsOver, after.loopsOver];
  if (!is || is === was) return undefined;
  const isFiltered = was && is.includes(was) && after.loopIsFiltered && !before.loopIsFiltered;
  // One that says the same for every item has no need of a loop.
  const isWrapped = !was && before.subject === after.subject && before.expected === after.expected && !before.call;
  return isFiltered || (isWrapped && after.loopIsFiltered) ? `for the items of ${clip(is, 40)}` : undefined;
}

/** Tests that were sure to check something, and whose rewritten assertions can all be passed by. */
function mayPassUnchecked(change: Change<'tests'>): Hit[] {
  const { pairs, lost, gained } = compareChange(change);
  const withGains = new Set(gained.map(({ test }) => test));
  const withLosses = new Set(lost.map(({ test }) => test));
  return pairs.flatMap((pair) => {
    const { before, after } = pair;
    // `assertion-removed` has those that only lost their sure checks.
    const onlyLost = withLosses.has(before) && !withGains.has(after);
    if (after.kind !== 'test' || onlyLost || isOff(before) || isOff(after)) return [];
    const obstacle = obstacleToAll(after);
    const sure = before.assertions.filter((each) => isCheck(each) && !obstacleTo(each));
    if (!obstacle || sure.length === 0 || after.assertions.some(({ vacuous }) => vacuous)) return [];
    const wasPinned = ({ loopsOver = '' }: Assertion) =>
      sure.some(
        ({ subject, ofEach }) =>
          !ofEach && (subject.includes('(') ? loopsOver.includes(subject) : subject === loopsOver),
      );
    if (obstacle.fails === 'maybe' && !after.assertions.some(wasPinned)) return [];
    const hit = hitOn(after, obstacle.line, `${nameOf(after)} can now pass unchecked: its check ${obstacle.reason}`);
    return asWarning(hit, obstacle.fails === 'maybe');
  });
}

/** A `try` without its `fail()` is one finding, and `assertion-removed` has it. */
function lostItsThrow(change: Change<'tests'>, { tests }: MatchedAssertion): boolean {
  return compareChange(change).lost.some(
    ({ test, assertion }) => test === tests.before && assertion.claim === 'throws',
  );
}

/** Whether a new guard on the assertion would cost the test anything. */
function isAtStake({ before, after, tests }: MatchedAssertion): boolean {
  if (!isCheck(before) || after.incidental || isOff(tests.before) || isOff(tests.after)) return false;
  // A `fail()` is meant to be out of reach.
  if (before.claim === 'fail' || after.claim === 'fail') return false;
  const wasUnused = tests.before.kind === 'helper' && tests.before.title !== tests.after.title;
  if (wasUnused || before.guards.some((guard) => familyOf(guard) === 'never')) return false;
  const { plannedCount } = tests.after;
  const isCounted = plannedCount !== undefined && plannedCount === tests.before.plannedCount;
  return !isCounted || after.guards.some(({ condition }) => !condition);
}

/** Whether the test says the same elsewhere as surely as it did, or had this assertion under these guards already. */
function isSaidElsewhere({ before, after, tests }: MatchedAssertion): boolean {
  const isForerunner = ({ name, expected, guards }: Assertion) =>
    name === after.name && expected === after.expected && surplus(after.guards, guards, keyOf).length === 0;
  if (before.expected !== after.expected && tests.before.assertions.some(isForerunner)) return true;
  const isAsSure = ({ subject, expected, guards }: Assertion) =>
    subject === before.subject && expected === before.expected && surplus(guards, before.guards, keyOf).length === 0;
  return tests.after.assertions.filter(isAsSure).length >= tests.before.assertions.filter(isAsSure).length;
}

function newGuard(pair: MatchedAssertion): Guard | undefined {
  const { before, after, tests } = pair;
  if (surplus(after.guards, before.guards, keyOf).length === 0 || !isAtStake(pair)) return undefined;
  const grown = new Set(surplus(after.guards, before.guards, familyOf).map(familyOf));
  if (explainsConditions(tests)) grown.delete('sometimes');
  const changed = surplus(after.guards, before.guards, keyOf);
  const isNarrowed = (guard: Guard) => before.guards.some((old) => isWider(guard, old) && !isWider(old, guard));
  // A `catch` is no longer harmless once nothing fails the test without it.
  const wasThere = ({ condition }: Guard) => condition !== IF_THROWN && before.arms?.includes(condition);
  return changed
    .filter((guard) => !wasThere(guard))
    .find((guard) => grown.has(familyOf(guard)) || (isNarrowed(guard) && !explainsConditions(tests)));
}

const keyOf = (guard: Guard) => `${familyOf(guard)} ${guard.condition}`;

/** A condition may be reworded, or change places with an early return. Only one more of a family is a change. */
function familyOf({ kind, condition }: Guard): string {
  if (kind !== 'condition' && kind !== 'exit') return kind;
  return condition ? 'sometimes' : 'never';
}

/** Whether a condition comes with a skip, takes the place of one, or tells a table's new rows from its old. */
function explainsConditions({ before, after }: Pair<Test>): boolean {
  const skipsOf = ({ modifiers }: Test) => modifiers.filter(({ effect }) => effect === 'skip');
  const [was, is] = [skipsOf(before), skipsOf(after)];
  const losesSkip = surplus(was, is, ({ condition = '' }) => condition).length > 0;
  const replacesSkip = losesSkip && conditionCount(after) <= conditionCount(before);
  return is.length > was.length || replacesSkip || (after.rows?.length ?? 0) > (before.rows?.length ?? 0);
}
