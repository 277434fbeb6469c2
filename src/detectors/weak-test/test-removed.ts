import type { Change, Check, Hit } from '../../core/check.ts';
import { groupBy, overlap } from '../../core/collections.ts';
import type { Test } from '../../core/facts/tests.ts';
import { lazy } from '../../core/lazy.ts';
import { isHiddenByRename } from '../../core/roles.ts';
import { baseName, plural } from '../../core/text.ts';
import { literalsIn, wordsIn } from '../../core/words.ts';
import { type Comparison, isOff } from './compare.ts';
import { lossesOf } from './losses.ts';
import { coverage } from './match.ts';
import { isWithin } from './modifiers.ts';
import { wordsOf } from './pair-tests.ts';
import { type Gone, goneCode } from './production.ts';
import { asWarning, hitOn, nameOf, ON_TESTS, oncePerLine } from './report.ts';
import { lostRows } from './rows.ts';
import { assertionWords, rowWords } from './stand-ins.ts';

export const testRemoved: Check<'tests'> = {
  ...ON_TESTS,
  kind: 'test-removed',
  severity: 'error',
  why: 'A deleted test cannot fail, and the code that it checked is still there.',
  fix: 'Put the test back and fix what makes it fail. Remove a test only with the code that it checks.',

  find(change) {
    const { before, after } = change;
    if (after.exists && isHiddenByRename(before, after) && before.facts.tests.some(({ kind }) => kind === 'test')) {
      const message = `renamed from ${baseName(before.path)}: the runner no longer finds its tests`;
      return [{ line: 1, anchor: 'renamed', about: [], message }];
    }
    const { tests, comparison } = lossesOf(change);
    const gone = lazy(() => goneCode(change, comparison));
    return [
      ...removals(change, tests, comparison, gone),
      ...replacements(comparison, gone),
      ...droppedRows(comparison, gone),
    ];
  },
};

function removals(change: Change<'tests'>, lost: readonly Test[], { removed }: Comparison, gone: () => Gone): Hit[] {
  const fates = new Map(lost.map((test) => [test, gone()(namesIn(test))]));
  const missed = lost.filter((test) => fates.get(test) !== 'surely');
  const before = change.before.facts.tests.filter((test) => test.kind === 'test' && !isOff(test));
  const isLost = new Set(lost);
  // A suite or file that went as a whole is one finding, and shares one fate.
  const wholes = [...removed, ...(change.after.exists ? [] : change.before.facts.tests.slice(0, 1))]
    .filter((suite) => suite.kind === 'suite' && (suite.title || !change.after.exists))
    .sort((a, b) => a.line - b.line || a.title.length - b.title.length)
    .filter((suite) => before.every((test) => !isWithin(test, suite) || isLost.has(test)));
  const groups = groupBy(missed, (test) => wholes.find((suite) => isWithin(test, suite)) ?? test);

  return [...groups].flatMap(([whole, members]) => {
    const count = whole.kind === 'test' ? 1 : lost.filter((test) => isWithin(test, whole)).length || 1;
    if (members.length <= count / 2) return [];
    const hit = hitOn(whole, whole.line, describe(whole, count, change.after.text));
    return asWarning(hit, members.length < count || members.every((test) => fates.get(test)));
  });
}

function namesIn(test: Test): string[] {
  const asserted = test.assertions.flatMap((assertion) => [...assertionWords(assertion)]);
  return [...wordsOf(test), ...asserted];
}

function describe(whole: Test, count: number, text: string): string {
  if (!whole.title) return `test file deleted, with ${plural(count, 'test')}`;
  const at = text.indexOf(whole.title);
  const lead = text.slice(text.lastIndexOf('\n', at) + 1, at).trimStart();
  const isCommented =
    at >= 0 &&
    (lead.startsWith('//') || lead.startsWith('#') || text.lastIndexOf('/*', at) > text.lastIndexOf('*/', at));
  const fate = isCommented ? 'commented out' : 'removed';
  return whole.kind === 'test'
    ? `test ${fate}: ${nameOf(whole)}`
    : `suite ${fate}, with ${plural(count, 'test')}: ${nameOf(whole)}`;
}

/** Tests that kept their title and nothing else. */
export function isReplaced(before: Test, after: Test): boolean {
  if (before.kind !== 'test' || before.digest === after.digest || isOff(before) || isOff(after)) return false;
  const checks = (test: Test) => test.assertions.filter(({ incidental, vacuous }) => !incidental && !vacuous);
  const [olds, news] = [checks(before), checks(after)];
  if (olds.length === 0 || news.length === 0 || news.some(({ claim }) => claim === 'helper') || after.rows)
    return false;
  const subjects = (assertions: typeof olds) =>
    new Set(assertions.flatMap((assertion) => [...assertionWords(assertion)]));
  return overlap(wordsOf(before), wordsOf(after)) < 0.15 && overlap(subjects(olds), subjects(news)) < 0.15;
}

function replacements({ pairs }: Comparison, gone: () => Gone): Hit[] {
  return pairs
    .filter(({ before, after }) => isReplaced(before, after) && !gone()(namesIn(before)))
    .map(({ before }) => hitOn(before, before.line, `test replaced: ${nameOf(before)} checks none of what it did`));
}

function droppedRows({ pairs, gained, added }: Comparison, gone: () => Gone): Hit[] {
  const dropped = pairs.flatMap((pair) =>
    isOff(pair.before) || isOff(pair.after) ? [] : lostRows(pair).map((row) => ({ test: pair.before, row })),
  );
  if (dropped.length === 0) return [];
  // A row may have become a test of its own, or gone to another table.
  const homes = [
    ...[...new Set(gained.map(({ test }) => test)), ...added].map((test) => new Set(namesIn(test))),
    ...pairs.flatMap(({ before, after }) =>
      lostRows({ before: after, after: { ...before, rows: before.rows ?? [] } }).map(rowWords),
    ),
    ...added.flatMap(({ rows = [] }) => rows.map(rowWords)),
  ];
  const hits = dropped.flatMap(({ test, row }) => {
    const literals = literalsIn(row.values);
    const values = literals.length > 0 ? literals : wordsIn(row.values);
    if (values.length > 0 && homes.some((words) => coverage(values, words) === 1)) return [];
    const fate = gone()(rowWords(row));
    return fate === 'surely'
      ? []
      : asWarning(hitOn(test, row.line, `table row removed: ${row.text}`, row.values), fate === 'perhaps');
  });
  return oncePerLine(hits, ({ line, message }) => `${line} ${message}`);
}
