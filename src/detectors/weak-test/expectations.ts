import type { FileChange, Tick } from '../../core/check.ts';
import type { Excerpt, Test } from '../../core/facts/tests.ts';
import { literalsIn } from '../../core/words.ts';
import { compareFile } from './compare.ts';
import { loosening } from './loosening.ts';
import { coverage } from './match.ts';
import type { Kept } from './pair-assertions.ts';
import { isOff } from './pair-tests.ts';
import { arrow, contrast } from './report.ts';
import { pairRows } from './rows.ts';
import { isInverse } from './strength.ts';
import { assertionWords } from './vocabulary.ts';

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

/** The places where a test now expects another value, each as `old → new`. */
export function changedExpectations(change: FileChange<'tests'>, tick: Tick): (Excerpt & { test: Test })[] {
  const { kept, pairs } = compareFile(change, tick);
  const assertions = kept.filter(hasNewValue).map(({ before, after, tests }) => {
    const isInCall = before.call && after.call && before.text === after.text && before.call.text !== after.call.text;
    const text = isInCall ? contrast(before.call?.text ?? '', after.call?.text ?? '') : arrow(before, after);
    return { test: tests.after, line: ((isInCall && after.call) || after).line, text };
  });
  const rows = pairs.flatMap((pair) =>
    pairRows(pair, tick)
      .pairs.filter(({ before, after }) => valuesDiffer(before.values, after.values))
      .map(({ before, after }) => ({ test: pair.after, line: after.line, text: contrast(before.text, after.text) })),
  );
  return [...assertions, ...rows];
}

function hasNewValue({ before, after }: Kept): boolean {
  const isSameClaim = before.claim === after.claim && !before.ofSize === !after.ofSize && before.slack === after.slack;
  if (!isSameClaim || after.vacuous || !valuesDiffer(before.expected, after.expected)) return false;
  // With another subject or matcher, the old value may just have gone to another place in the assertion.
  const isDropped =
    (before.subject === after.subject && (before.name === after.name || before.claim !== 'throws')) ||
    coverage(literalsIn(before.expected), assertionWords(after)) < 1;
  const isTightened = (before.claim === 'above' || before.claim === 'below') && loosening(after, before) === 'fact';
  return isDropped && !isTightened && !loosening(before, after) && !isInverse(before, after);
}

function valuesDiffer(old: string, now: string): boolean {
  if (old === now) return false;
  const [was, is] = [literalsIn(old).join(), literalsIn(now).join()];
  return was !== '' && is !== '' && (was !== is || old.startsWith('-') !== now.startsWith('-'));
}
