import type { FileChange, Tick } from '../../../core/check.ts';
import { surplus } from '../../../core/collections.ts';
import type { Assertion, Excerpt, Row, Test } from '../../../core/facts/tests.ts';
import { literalsIn } from '../../../core/words.ts';
import { arrow, contrast } from '../report.ts';
import type { AssertionInTest, MatchedAssertion } from './assertions.ts';
import { compareFile } from './compare.ts';
import { loosening } from './loosening.ts';
import { coverage, type Pair } from './matching.ts';
import { pairRows } from './rows.ts';
import { isInverse, isPartOf } from './strength.ts';
import { isOff } from './tests.ts';
import { assertionWords } from './words.ts';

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
  const { kept, pairs, gained } = compareFile(change, tick);
  const rewritten = kept.filter((pair) => hasNewValue(pair) && !isSplitOff(pair, gained));
  const assertions = rewritten.map(({ before, after, tests }) => {
    const isInCall = before.call && after.call && before.text === after.text && before.call.text !== after.call.text;
    const text = isInCall ? contrast(before.call?.text ?? '', after.call?.text ?? '') : arrow(before, after);
    return { test: tests.after, line: ((isInCall && after.call) || after).line, text };
  });
  const rows = pairs.flatMap((pair) => {
    const changed = pairRows(pair, tick).pairs.filter(({ before, after }) => valuesDiffer(before.values, after.values));
    const hasNewColumn = changed.length === pair.before.rows?.length && changed.every(hasOnlyGrown);
    if (hasNewColumn) return [];
    return changed.map(({ before, after }) => ({
      test: pair.after,
      line: after.line,
      text: contrast(before.text, after.text),
    }));
  });
  return [...assertions, ...rows];
}

/** Whether the values that an assertion no longer names went to new ones, as they do with a captured argument. */
function isSplitOff({ before, after, tests }: MatchedAssertion, gained: readonly AssertionInTest[]): boolean {
  const was = valuesIn(before.expected);
  const others = gained.flatMap(({ test, assertion }) => (test === tests.after ? valuesIn(assertion.expected) : []));
  const is = valuesIn(after.expected);
  return is.length < was.length && coverage(is, new Set(was)) === 1 && coverage(was, new Set([...is, ...others])) === 1;
}

function hasOnlyGrown({ before, after }: Pair<Row>): boolean {
  const [was, is] = [valuesIn(before.values), valuesIn(after.values)];
  return is.length > was.length && surplus(was, is, String).length === 0;
}

function hasNewValue({ before, after }: MatchedAssertion): boolean {
  const isSameClaim = before.claim === after.claim && !before.ofSize === !after.ofSize && before.slack === after.slack;
  if (!isSameClaim || after.vacuous || !valuesDiffer(before.expected, after.expected)) return false;
  // With another subject or matcher, the old value may just have gone to another place in the assertion.
  const isDropped =
    (before.subject === after.subject && (before.name === after.name || before.claim !== 'throws')) ||
    coverage(valuesIn(before.expected), new Set(Array.from(assertionWords(after), plain))) < 1;
  const isTightened = (before.claim === 'above' || before.claim === 'below') && loosening(after, before) === 'fact';
  return isDropped && !isTightened && !loosening(before, after) && !isInverse(before, after);
}

/** Whether an assertion has other inputs or expected values than it had, and `lost` depended on the old ones. */
export function rewritesGroundOf(lost: Assertion, { before, after }: MatchedAssertion): boolean {
  if (before.claim !== after.claim || after.vacuous) return false;
  if (before.ofSize && before.expected !== after.expected && isPartOf(lost, before)) return true;
  const valuesOf = ({ subject, expected }: Assertion) => valuesIn(`${subject} ${expected}`);
  const [was, is] = [valuesOf(before), valuesOf(after)];
  const hasNewValues = before.expected !== after.expected || surplus(is, was, String).length > 0;
  return hasNewValues && surplus(was, is, String).some((value) => assertionWords(lost).has(value));
}

function valuesDiffer(old: string, now: string): boolean {
  if (old === now || sumOf(old) === sumOf(now)) return false;
  const [was, is] = [valuesIn(old).join(), valuesIn(now).join()];
  return was !== '' && is !== '' && (was !== is || old.startsWith('-') !== now.startsWith('-'));
}

/** `1_000L` is `1000`. */
const plain = (word: string) =>
  word.replace(/^(\d[\d_]*)[LlFfDdn]?$/, (_, digits: string) => digits.replaceAll('_', ''));

const valuesIn = (code: string) => literalsIn(code).map(plain);

/** What `2*60+30` comes to; `NaN` for anything but such arithmetic. */
function sumOf(code: string): number {
  const numberOf = (text: string) => Number(plain(text) || Number.NaN);
  const quotientOf = (text: string) =>
    text
      .split('/')
      .map(numberOf)
      .reduce((a, b) => a / b);
  const productOf = (text: string) => text.split('*').reduce((product, factor) => product * quotientOf(factor), 1);
  return code.split(/\+|(?=-)/).reduce((sum, term) => sum + productOf(term), 0);
}
