import type { Change } from '../../core/check.ts';
import { groupBy } from '../../core/collections.ts';
import type { Assertion, Test } from '../../core/facts/tests.ts';
import { type Comparison, isOff } from './compare.ts';
import { demoted } from './disabled.ts';
import { callsNewHelper, compareChange } from './elsewhere.ts';
import { coverage } from './match.ts';
import { wordsOf } from './pair-tests.ts';

export interface Losses {
  comparison: Comparison;
  /** Tests of which little or nothing lives on. */
  tests: Test[];
  /** What the other tests lost. */
  assertions: { test: Test; successor?: Test; lost: Assertion[] }[];
}

/** Sorts what a file lost into whole tests and single assertions. What never ran is no loss. */
export function lossesOf(change: Change<'tests'>): Losses {
  const comparison = compareChange(change);
  const { pairs, removed, lost } = comparison;
  const losses: Losses = { comparison, tests: [], assertions: [] };
  if (removed.length === 0 && lost.length === 0) return losses;
  const lostBy = groupBy(lost, ({ test }) => test);
  const lostFrom = (test: Test) => lostBy.get(test)?.map(({ assertion }) => assertion) ?? [];

  const stillThere = demoted(comparison);
  for (const test of removed.filter((each) => each.kind !== 'helper' && !isOff(each) && !stillThere.has(each))) {
    const checks = test.assertions.filter(({ incidental, vacuous }) => !incidental && !vacuous);
    const missing = lostFrom(test);
    const isGone =
      checks.length > 0 ? missing.length > checks.length / 2 : test.kind === 'test' && !isMerged(test, comparison);
    if (isGone) losses.tests.push(test);
    else if (missing.length > 0) losses.assertions.push({ test, lost: missing });
  }
  for (const { before, after } of pairs) {
    const missing = lostFrom(before);
    if (missing.length === 0 || isOff(before) || isOff(after) || callsNewHelper(change, before, after)) continue;
    losses.assertions.push({ test: before, successor: after, lost: missing });
  }
  return losses;
}

/** Whether a test with no assertions to follow is now part of another. */
function isMerged(test: Test, { pairs, added }: Comparison): boolean {
  const changed = pairs.flatMap(({ before, after }) =>
    before.digest === after.digest && before.rows?.length === after.rows?.length ? [] : after,
  );
  return (
    test.words.length === 0 ||
    [...changed, ...added].some((other) => {
      const rows = other.rows?.map(({ values }) => values).join() ?? '';
      return coverage(test.words, { has: (word) => wordsOf(other).has(word) || rows.includes(word) }) >= 0.9;
    })
  );
}
