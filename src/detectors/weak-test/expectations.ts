import type { FileChange, Tick } from '../../core/check.ts';
import type { Excerpt, Test } from '../../core/facts/tests.ts';
import { literalsIn } from '../../core/words.ts';
import { compareFile } from './compare.ts';
import { loosening } from './loosening.ts';
import { isOff } from './pair-tests.ts';
import { arrow, contrast } from './report.ts';
import { pairRows } from './rows.ts';
import { isInverse } from './strength.ts';

/** The entries that have no predecessor in the file. */
export function addedTests(change: FileChange<'tests'>, tick: Tick): Test[] {
  return [...compareFile(change, tick).added];
}

/** Whether the file has a running test, assertion or table row that it did not have. */
export function gainsChecks(change: FileChange<'tests'>, tick: Tick): boolean {
  const { added, gained, pairs } = compareFile(change, tick);
  return (
    gained.some(({ test, assertion }) => !isOff(test) && !assertion.vacuous && !assertion.incidental) ||
    added.some(
      (test) => test.kind === 'test' && !isOff(test) && test.assertions.length === 0 && test.words.length > 0,
    ) ||
    pairs.some(({ before, after }) => (after.rows?.length ?? 0) > (before.rows?.length ?? Number.POSITIVE_INFINITY))
  );
}

/** The places where the same question now has another answer, each as `old → new`. */
export function changedExpectations(change: FileChange<'tests'>, tick: Tick): (Excerpt & { test: Test })[] {
  const { kept, pairs } = compareFile(change, tick);
  const differ = (old: string, now: string) => {
    const [was, is] = [literalsIn(old).join(), literalsIn(now).join()];
    return was !== '' && is !== '' && (was !== is || old.startsWith('-') !== now.startsWith('-'));
  };
  const assertions = kept
    .filter(
      ({ before, after }) =>
        before.subject === after.subject &&
        before.claim === after.claim &&
        !before.ofSize === !after.ofSize &&
        before.slack === after.slack,
    )
    .filter(
      ({ before, after }) =>
        differ(before.expected, after.expected) &&
        !after.vacuous &&
        !loosening(before, after) &&
        !isInverse(before, after),
    )
    .map(({ before, after, tests }) => ({
      test: tests.after,
      line: after.call?.line ?? after.line,
      text:
        before.call && after.call && before.text === after.text
          ? contrast(before.call.text, after.call.text)
          : arrow(before, after),
    }));
  const rows = pairs.flatMap((pair) =>
    pairRows(pair)
      .pairs.filter(({ before, after }) => differ(before.values, after.values))
      .map(({ before, after }) => ({ test: pair.after, line: after.line, text: contrast(before.text, after.text) })),
  );
  return [...assertions, ...rows];
}
