import type { FileChange, Tick } from '../../../core/check.ts';
import type { Assertion, Test } from '../../../core/facts/tests.ts';
import {
  type AssertionInTest,
  findMoves,
  isCheck,
  type MatchedAssertion,
  pairRewritten,
  pairUnchanged,
} from './assertions.ts';
import type { Pair } from './matching.ts';
import { hasBecome, type NewRow, newRows, rowLookup } from './rows.ts';
import { pairTests } from './tests.ts';
import { assertionWords } from './words.ts';

/** What became of the tests of a file, and of their assertions. */
export interface Comparison {
  pairs: Pair<Test>[];
  removed: readonly Test[];
  added: readonly Test[];
  kept: MatchedAssertion[];
  /** Those that nothing succeeds, of removed tests too. */
  lost: AssertionInTest[];
  gained: AssertionInTest[];
  /** The tests that are new or have new rows, in this file or another. */
  grown: readonly Test[];
  newRows: readonly NewRow[];
}

const comparisons = new WeakMap<readonly Test[], { before: readonly Test[]; comparison: Comparison }>();

/** Compares the two sides of one file, once for all checks. */
export function compareFile(change: FileChange<'tests'>, tick: Tick): Comparison {
  const [before, after] = [change.before.facts.tests, change.after.facts.tests];
  const known = comparisons.get(after);
  if (known?.before === before) return known.comparison;
  const comparison = compare(before, after, [], tick);
  comparisons.set(after, { before, comparison });
  return comparison;
}

/** `foreign` are the tests that other files gained, which can explain a loss here. */
export function compare(
  before: readonly Test[],
  after: readonly Test[],
  foreign: readonly Test[],
  tick: Tick,
): Comparison {
  const local = pairTests(before, after, tick);
  const departed = pairTests(local.before.filter(isTest), foreign.filter(isTest), tick);
  const taken = new Set(departed.pairs.flatMap(({ before, after }) => [before, after]));
  const pairs = [...local.pairs, ...departed.pairs];
  const removed = local.before.filter((test) => !taken.has(test));
  const newcomers = [...local.after, ...foreign.filter((test) => !taken.has(test))];
  const rows = [
    ...pairs.flatMap(({ before, after }) => newRows(after, before)),
    ...newcomers.flatMap((test) => newRows(test)),
  ];

  const matchings = pairs.map((tests) => ({ tests, matching: pairUnchanged(tests, tick) }));
  const kept = findMoves(
    [
      ...matchings.flatMap(({ tests, matching }) => hold(tests.before, matching.before)),
      ...removed.flatMap((test) => hold(test)),
    ],
    [
      ...matchings.flatMap(({ tests, matching }) => hold(tests.after, matching.after)),
      ...newcomers.flatMap((test) => hold(test)),
    ],
    new Set(removed),
  );
  const moved = new Set(kept.flatMap(({ before, after }) => [before, after]));
  const stays = (assertion: Assertion) => !moved.has(assertion);
  const rowsWith = rowLookup(rows, tick);
  const isTabled = (test: Test) => (lost: Assertion) => {
    tick();
    return rowsWith(assertionWords(lost)).some((row) => hasBecome(row, lost, test));
  };

  const lost = removed.flatMap((test) =>
    hold(
      test,
      test.assertions.filter((each) => stays(each) && !isTabled(test)(each)),
    ),
  );
  const gained = local.after.flatMap((test) => hold(test, test.assertions.filter(stays)));
  for (const { tests, matching } of matchings) {
    matching.before = matching.before.filter(stays);
    matching.after = matching.after.filter(stays);
    pairRewritten(matching, tests, isTabled(tests.before));
    for (const { before, after } of matching.pairs) kept.push({ before, after, tests });
    lost.push(...hold(tests.before, matching.before));
    gained.push(...hold(tests.after, matching.after));
  }
  const grown = [...new Set([...newcomers, ...rows.map(({ test }) => test)])];
  return {
    pairs,
    removed,
    added: local.after,
    kept,
    lost: lost.filter(({ assertion }) => isCheck(assertion)),
    gained,
    grown,
    newRows: rows,
  };
}

const isTest = ({ kind }: Test) => kind === 'test';

function hold(test: Test, assertions: readonly Assertion[] = test.assertions): AssertionInTest[] {
  return assertions.map((assertion) => ({ test, assertion }));
}
