import type { Change } from '../../../core/check.ts';
import { groupBy, overlap } from '../../../core/collections.ts';
import type { Assertion, Row, Test } from '../../../core/facts/tests.ts';
import { ALMOST_NONE, HALF } from '../thresholds.ts';
import { isCheck } from './assertions.ts';
import { compareChange } from './elsewhere.ts';
import { type Pair, remembered } from './matching.ts';
import { lostRows } from './rows.ts';
import { BARE, rankOf } from './strength.ts';
import { demoted, isOff } from './tests.ts';
import { assertionWords, union, wordsOf } from './words.ts';

/** A test of which little or nothing lives on. */
export interface LostTest {
  test: Test;
  /** The test that has its title, and checks something else. */
  successor?: Test;
  lost: readonly Assertion[];
}

export interface LostAssertion {
  test: Test;
  /** Missing where the test was shared out among others. */
  successor?: Test;
  assertion: Assertion;
}

export interface LostRow {
  test: Test;
  successor: Test;
  row: Row;
}

export interface Losses {
  tests: LostTest[];
  assertions: LostAssertion[];
  rows: LostRow[];
}

/** Sorts what a file lost into whole tests, single assertions and rows. What never ran is no loss. */
export const lossesOf = remembered((change: Change<'tests'>): Losses => {
  const comparison = compareChange(change);
  const lostBy = groupBy(comparison.lost, ({ test }) => test);
  const lostFrom = (test: Test) => lostBy.get(test)?.map(({ assertion }) => assertion) ?? [];
  const losses: Losses = { tests: [], assertions: [], rows: [] };

  const disabled = demoted(comparison);
  const ran = (test: Test) => (test.kind === 'test' || test.kind === 'suite') && !isOff(test) && !disabled.has(test);
  for (const test of comparison.removed.filter(ran)) {
    const lost = lostFrom(test);
    if (isGone(test, lost)) losses.tests.push({ test, lost });
    else losses.assertions.push(...lost.filter(isTelling).map((assertion) => ({ test, assertion })));
  }
  for (const pair of comparison.pairs.filter(isRunning)) {
    const { before: test, after: successor } = pair;
    const lost = lostFrom(test);
    if (isReplaced(pair)) losses.tests.push({ test, successor, lost });
    else losses.assertions.push(...lost.map((assertion) => ({ test, successor, assertion })));
    losses.rows.push(...lostRows(pair, change.tick).map((row) => ({ test, successor, row })));
  }
  return losses;
});

export const isRunning = ({ before, after }: Pair<Test>) => !isOff(before) && !isOff(after);

/** That a helper's result is there, the tests that share it out need not check again. */
const isTelling = (assertion: Assertion) => !assertion.call || rankOf(assertion) > BARE;

function isGone(test: Test, lost: readonly Assertion[]): boolean {
  const checks = test.assertions.filter(isCheck);
  // Without an assertion, a test checks that what it calls does not fail.
  if (checks.length === 0) return test.kind === 'test' && test.calls.length + test.words.length > 1;
  // What its helpers assert, other tests do too.
  const countOwn = (assertions: readonly Assertion[]) => assertions.filter(({ call }) => !call).length;
  return lost.length / checks.length > HALF || (countOwn(checks) > 0 && countOwn(lost) === countOwn(checks));
}

/** Whether a test kept its title and nothing else. */
export const isReplaced = remembered(({ before, after }: Pair<Test>): boolean => {
  if (before.kind !== 'test' || before.digest === after.digest || after.rows) return false;
  if (before.path.join() !== after.path.join()) return false;
  const [olds, news] = [before.assertions.filter(isCheck), after.assertions.filter(isCheck)];
  if (olds.length === 0 || news.length === 0 || news.some(({ claim }) => claim === 'helper')) return false;
  const asserted = (assertions: Assertion[]) => union(assertions.map(assertionWords));
  return Math.max(overlap(wordsOf(before), wordsOf(after)), overlap(asserted(olds), asserted(news))) < ALMOST_NONE;
});
