import type { FileChange, Tick } from '../../../core/check.ts';
import { groupBy, surplus } from '../../../core/collections.ts';
import type { Assertion, Excerpt, Row, Test } from '../../../core/facts/tests.ts';
import { literalsIn, selected } from '../../../core/words.ts';
import { arrow, contrast, NARROW_ROOM } from '../report.ts';
import { hasAll } from '../thresholds.ts';
import type { MatchedAssertion } from './assertions.ts';
import { compareFile } from './compare.ts';
import { loosening } from './loosening.ts';
import { type Pair, remembered } from './matching.ts';
import { pairRows } from './rows.ts';
import { isInverse } from './strength.ts';
import { isOff } from './tests.ts';
import { assertionWords, textsIn, union } from './words.ts';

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

/** A place where a test now expects something else. */
export interface Rewrite {
  tests: Pair<Test>;
  line: number;
  /** `old → new`. */
  text: string;
  sides: Pair<string>;
  /** Missing for a row. */
  assertions?: MatchedAssertion;
}

export function changedExpectations(change: FileChange<'tests'>, tick: Tick): (Excerpt & { test: Test })[] {
  return rewrittenValues(change, tick).map(({ tests, line, text }) => ({ test: tests.after, line, text }));
}

export function rewrittenValues(change: FileChange<'tests'>, tick: Tick): Rewrite[] {
  const { kept, pairs, gained } = compareFile(change, tick);
  const unconditional = gained.filter(({ assertion }) => assertion.guards.length === 0 && !assertion.arms?.length);
  const gainedBy = groupBy(unconditional, ({ test }) => test);
  const newValues = remembered((test: Test) =>
    union(gainedBy.get(test)?.map(({ assertion }) => valuesIn(assertion.expected)) ?? []),
  );
  const rewritten = kept.filter((pair) => hasNewValue(pair) && !isSplitOff(pair, newValues(pair.tests.after)));
  return [...rewritten.map(toRewrite), ...pairs.flatMap((tests) => rewrittenRows(tests, tick))];
}

/** The assertions that now say the opposite, or expect a value of what had to throw. */
export function inversions(change: FileChange<'tests'>, tick: Tick): Rewrite[] {
  const nowReturns = (old: Assertion, now: Assertion) =>
    old.claim === 'throws' && !old.negated && now.claim === 'equal' && !now.onError && now.guards.length === 0;
  return compareFile(change, tick)
    .kept.filter(({ before, after }) => before.subject === after.subject && !after.vacuous)
    .filter(({ before, after }) => isInverse(before, after) || nowReturns(before, after))
    .map(toRewrite);
}

function toRewrite(assertions: MatchedAssertion): Rewrite {
  const { before, after, tests } = assertions;
  const [old, now] = [before.call, after.call];
  const isInCall = old && now && before.text === after.text && old.text !== now.text;
  const [was, is] = isInCall ? [old, now] : [before, after];
  const whole = arrow(before, after, NARROW_ROOM);
  const onlyValueDiffers =
    before.subject === after.subject && before.claim === after.claim && before.negated === after.negated;
  const text = onlyValueDiffers && whole.includes('…') ? contrast(before.expected, after.expected, NARROW_ROOM) : whole;
  return { tests, assertions, line: is.line, text, sides: { before: was.text, after: is.text } };
}

function rewrittenRows(tests: Pair<Test>, tick: Tick): Rewrite[] {
  if (!tests.before.rows) return [];
  const changed = pairRows(tests, tick).pairs.filter(({ before, after }) =>
    valuesDiffer(unnamed(before), unnamed(after)),
  );
  const hasNewColumn = changed.length === tests.before.rows.length && changed.every(hasOnlyGrown);
  return (hasNewColumn ? [] : changed).map(({ before, after }) => ({
    tests,
    line: after.line,
    // A row that reads as before has changed in a constant that it names, or past the end of its excerpt.
    text:
      before.text === after.text
        ? contrast(before.values, after.values, NARROW_ROOM)
        : contrast(before.text, after.text, NARROW_ROOM),
    sides: { before: before.text, after: after.text },
  }));
}

/** A text that comes before both an input and a result is the row's name. */
function unnamed({ values }: Row): string {
  return values.split(',').length > 2 ? values.replace(/^[^",]*"(?:[^"\\]|\\.)*"/, '') : values;
}

/** Whether the values that an assertion no longer names went to new ones, as they do with a captured argument. */
function isSplitOff({ before, after }: MatchedAssertion, others: ReadonlySet<string>): boolean {
  const [was, is] = [valuesIn(before.expected), valuesIn(after.expected)];
  const dropped = surplus(was, is, String);
  return (
    is.length < was.length &&
    hasAll(new Set(was), is) &&
    dropped.every((value) => others.has(value) || is.includes(value))
  );
}

function hasOnlyGrown({ before, after }: Pair<Row>): boolean {
  const [was, is] = [valuesIn(before.values), valuesIn(after.values)];
  return is.length > was.length && surplus(was, is, String).length === 0;
}

function hasNewValue({ before, after }: MatchedAssertion): boolean {
  const isSameClaim = before.claim === after.claim && !before.ofSize === !after.ofSize;
  if (!isSameClaim || after.vacuous || before.incidental) return false;
  if (before.expected === after.expected) return isAddedTo(before, after);
  // To name the value of what only had to be there is to check more.
  if (before.negated && !after.negated && before.expected === 'null') return false;
  if (!valuesDiffer(before.expected, after.expected)) return false;
  // With another subject or matcher, the old value may just have gone to another place in the assertion.
  const isDropped =
    (before.subject === after.subject && (before.name === after.name || before.claim !== 'throws')) ||
    !hasAll(new Set(Array.from(assertionWords(after), plain)), valuesIn(before.expected));
  // `> 0` is `>= 1`.
  const isBound = before.claim === 'above' || before.claim === 'below';
  const isTightened = isBound && (before.slack !== after.slack || loosening(after, before) === 'bound');
  return isDropped && !isTightened && !loosening(before, after) && !isInverse(before, after);
}

/** Whether the same is now expected of a sum of which the old subject is one term. */
function isAddedTo({ subject }: Assertion, now: Assertion): boolean {
  return subject !== now.subject && subject !== '' && now.subject.replace(/^\(/, '').startsWith(`${subject}+`);
}

function valuesDiffer(oldCode: string, newCode: string): boolean {
  const [old, now] = [selected(oldCode), selected(newCode)];
  if (old === now || sumOf(old) === sumOf(now) || asBlock(old) === now || old === asBlock(now)) return false;
  // In a text, spaces and punctuation are part of the value.
  const [olds, news] = [textsIn(old), textsIn(now)];
  if (olds.length === news.length && olds.some((text, at) => text !== news[at])) return true;
  const [was, is] = [valuesIn(old).join(), valuesIn(now).join()];
  return was !== '' && is !== '' && (was !== is || old.startsWith('-') !== now.startsWith('-'));
}

/** A text with line breaks in it, as it is spelled where it is written over several lines. */
function asBlock(code: string): string {
  if (!code.includes('\\n')) return code;
  return textsIn(code).reduce((done, text) => {
    const hasInnerBreak = text.split('\\n').filter(Boolean).length > 1;
    return hasInnerBreak ? done.replace(text, () => text.replace(/(?:\\[nt]|\s)+/g, ' ').trim()) : done;
  }, code);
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
