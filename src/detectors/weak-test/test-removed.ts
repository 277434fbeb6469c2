import type { Change, Check, Hit, Tick, Version } from '../../core/check.ts';
import { groupBy, overlap } from '../../core/collections.ts';
import type { Test } from '../../core/facts/tests.ts';
import { lazy } from '../../core/lazy.ts';
import { baseName, plural } from '../../core/text.ts';
import { literalsIn, wordsIn } from '../../core/words.ts';
import { isHiddenByRename } from '../../languages/roles.ts';
import { codeHasAny, codeRemovals, type RemovalOf } from './explain/code.ts';
import type { Comparison } from './match/compare.ts';
import { isReplaced, lossesOf, namesAround, seemsRewritten } from './match/losses.ts';
import { coverage } from './match/matching.ts';
import { lostRows } from './match/rows.ts';
import { isOff, isWithin } from './match/tests.ts';
import { namesIn, plainWords, rowWords, wordsOf } from './match/words.ts';
import { asWarning, hitOn, nameOf, ON_TESTS, oncePerLine } from './report.ts';

/** A file that was only renamed has nothing in its facts. */
const HAS_TESTS = /@\w*Test\b|^[ \t]*(?:it|test)[.(]|(?:def|void) test|func Test/m;
/** Shorter bodies recur by chance, under different set-up. */
const MIN_TWIN = 80;
/** Titles share fewer words than this by chance. */
const MIN_TOPIC = 4;

export const testRemoved: Check<'tests'> = {
  ...ON_TESTS,
  kind: 'test-removed',
  severity: 'error',
  why: 'A deleted test cannot fail, and the code that it checked is still there.',
  fix: 'Put the test back and fix what makes it fail. Remove a test only with the code that it checks.',

  find(change) {
    const { before, after } = change;
    if (after.exists && isHiddenByRename(before, after) && HAS_TESTS.test(after.text)) {
      const from = baseName(before.path) === baseName(after.path) ? before.path : baseName(before.path);
      const message = `the runner no longer finds these tests: renamed from ${from}`;
      return [{ line: 1, anchor: 'renamed', about: [], message }];
    }
    const { tests, comparison } = lossesOf(change);
    const judge = lazy(() => codeRemovals(change, comparison));
    const removalOf: RemovalOf = (...about) => judge()(...about);
    return [
      ...removals(change, tests, comparison, removalOf),
      ...replacements(comparison, removalOf),
      ...droppedRows(comparison, removalOf, change.tick),
    ];
  },
};

function removals(change: Change<'tests'>, lost: readonly Test[], comparison: Comparison, removalOf: RemovalOf): Hit[] {
  if (lost.length === 0) return [];
  const wholes = wholeSuites(change, lost, comparison);
  const hasTwin = twinFinder(change);
  const seemsReplaced = (test: Test) =>
    seemsRewritten(test, comparison) ||
    hasTwin(test) ||
    hasNamesake(test, comparison) ||
    (codeHasAny(change, []) && hasTableOnTopic(test, comparison));
  const groups = groupBy(lost, (test) => wholes.find((suite) => isWithin(test, suite)) ?? test);
  // A suite or file that went as a whole is one finding, and shares the fate of most of its tests.
  return [...groups].flatMap(([whole, members]) => {
    const fated = members.map(
      (test) =>
        removalOf(namesAround(test), test.assertions, test.title) ?? (seemsReplaced(test) ? 'replaced' : undefined),
    );
    const share = (isOfFate: (fate: string | undefined) => boolean) => fated.filter(isOfFate).length / members.length;
    if (share((fate) => fate === 'gone') >= 0.5) return [];
    const count = members.filter(({ kind }) => kind === 'test').length;
    return asWarning(hitOn(whole, whole.line, describe(whole, count, change.after)), share(Boolean) >= 0.5);
  });
}

/** The suites that are gone with all their tests, outermost first. */
function wholeSuites({ before, after }: Change<'tests'>, lost: readonly Test[], { removed }: Comparison): Test[] {
  const isLost = new Set(lost);
  const survivors = before.facts.tests.filter((test) => test.kind === 'test' && !isOff(test) && !isLost.has(test));
  const isRemoved = new Set(removed);
  return before.facts.tests.filter(
    (suite) =>
      suite.kind === 'suite' &&
      isRemoved.has(suite) &&
      (suite.title || !after.exists) &&
      !survivors.some((test) => isWithin(test, suite)),
  );
}

/** Tells whether the file still has a copy of a test's body. Being unchanged, that copy is in no facts. */
function twinFinder({ before, after }: Change<'tests'>): (test: Test) => boolean {
  const lines = before.text.split('\n');
  const bare = (code: string) => code.replace(/\s+/g, '');
  const remaining = bare(after.text);
  return ({ line, lastLine, title }) => {
    const body = bare(lines.slice(line, lastLine).join(''));
    return body.length > MIN_TWIN && remaining.includes(`{${body}`) && !isCommentedOut(title, after);
  };
}

/** Whether a test of the same title and nearly the same body stays. */
function hasNamesake(test: Test, { pairs }: Comparison): boolean {
  return pairs.some(
    ({ after }) =>
      after.title === test.title &&
      after.path.join() === test.path.join() &&
      overlap(wordsOf(after), wordsOf(test)) >= 0.8,
  );
}

/** Whether a new table is titled much as the test was. With the code rewritten too, the rows need not be the same. */
function hasTableOnTopic({ title }: Test, { added }: Comparison): boolean {
  const words = new Set(plainWords(title));
  const isOnTopic = (table: Test) => {
    const shared = new Set(plainWords(table.title).filter((word) => words.has(word))).size;
    return shared >= Math.max(MIN_TOPIC, words.size / 2);
  };
  return added.some((table) => table.rows && !isOff(table) && isOnTopic(table));
}

const isCommentedOut = (title: string, { facts }: Version) => facts.comments?.some(({ text }) => text.includes(title));

function describe(whole: Test, count: number, after: Version): string {
  const tests = count > 0 ? `, with ${plural(count, 'test')}` : '';
  if (!whole.title) return `test file deleted${tests}`;
  const fate = isCommentedOut(whole.title, after) ? 'commented out' : 'removed';
  return whole.kind === 'test' ? `test ${fate}: ${nameOf(whole)}` : `suite ${fate}${tests}: ${nameOf(whole)}`;
}

function replacements({ pairs }: Comparison, removalOf: RemovalOf): Hit[] {
  return pairs
    .filter(
      ({ before, after }) =>
        isReplaced(before, after) && !removalOf(namesAround(before), before.assertions, before.title),
    )
    .map(({ before }) => hitOn(before, before.line, `test replaced: ${nameOf(before)} checks none of what it did`));
}

function droppedRows({ pairs, gained, grown }: Comparison, removalOf: RemovalOf, tick: Tick): Hit[] {
  const running = pairs.filter(({ before, after }) => !isOff(before) && !isOff(after));
  const dropped = running.flatMap((pair) => lostRows(pair, tick).map((row) => ({ test: pair.before, row })));
  if (dropped.length === 0) return [];
  // A row may have become a test of its own, or gone to another table.
  const homes = [...new Set([...gained.map(({ test }) => test), ...grown])]
    .filter((test) => !dropped.some((each) => each.test.title === test.title))
    .map(namesIn);
  const hits = dropped.flatMap(({ test, row }) => {
    const literals = literalsIn(row.values);
    const values = literals.length > 0 ? literals : wordsIn(row.values);
    if (values.length > 0 && homes.some((words) => coverage(values, words) === 1)) return [];
    const fate = removalOf(rowWords(row));
    return fate === 'gone'
      ? []
      : asWarning(hitOn(test, row.line, `table row removed: ${row.text}`, row.values), fate !== undefined);
  });
  return oncePerLine(hits, ({ line, message }) => `${line} ${message}`);
}
