import type { Change, FileChange, Version } from '../../../core/check.ts';
import { surplus } from '../../../core/collections.ts';
import type { Assertion, Test } from '../../../core/facts/tests.ts';
import { literalsIn, oneOf, wordsIn } from '../../../core/words.ts';
import { indexBy, surveyed } from '../survey.ts';
import { type Comparison, compare, compareFile } from './compare.ts';
import { coverage, remembered } from './matching.ts';
import { lostRows, rowsOnlyIn } from './rows.ts';
import { pairTests } from './tests.ts';

/** The share of a test's words that must be on another file's changed lines for that file to be parsed. */
const WORTH_PARSING = 0.6;
/** A word that is new to more files than this says nothing about where a test went. */
const MAX_SHARERS = 20;

const SPELLED_BY_MATCHER = oneOf('true false null 0 1');

/** Like `compareFile`, but what the file lost is looked for in the other files of the change. */
export const compareChange = remembered((change: Change<'tests'>): Comparison => {
  const local = compareFile(change, change.tick);
  const { before, after, tick } = change;
  const sought = [
    ...local.removed.filter(({ kind }) => kind === 'test').flatMap(marksOf),
    ...local.lost.map(({ assertion }) => wordsIn(`${assertion.written} ${assertion.expected}`)),
    ...local.pairs.flatMap((pair) => lostRows(pair, tick)).map(({ values }) => wordsIn(values)),
  ];
  const foreign = filesThatGained(change, sought).flatMap((other) => gainsOf(compareFile(other, tick)));
  return foreign.length === 0 ? local : compare(before.facts.tests, after.facts.tests, foreign, tick);
});

/** A file's new tests, and what is new in its old ones. Those succeed no test, and so pass for hooks. */
const gainsOf = remembered(({ added, pairs, gained }: Comparison): Test[] => {
  const fresh = new Set(gained.map(({ assertion }) => assertion));
  const grown = pairs.map(({ before, after }): Test => {
    const rows = rowsOnlyIn(after, before);
    const assertions = after.assertions.filter((assertion) => rows.length > 0 || fresh.has(assertion));
    return { ...after, kind: after.kind === 'helper' ? 'helper' : 'hook', assertions, rows, hiddenRows: false };
  });
  return [...added, ...grown.filter(({ assertions }) => assertions.length > 0)];
});

/** For tests that are new to this file, what they were in the file that they came from. */
export function formerSelves(change: Change<'tests'>, tests: readonly Test[]): Map<Test, Test> {
  const sought = tests.flatMap(marksOf);
  const departed = filesThatLost(change, sought).flatMap((other) => compareFile(other, change.tick).removed);
  return new Map(pairTests(departed, tests, change.tick).pairs.map(({ before, after }) => [after, before]));
}

/** A test is recognised by its body or, if it changed framework, by its title. */
function marksOf({ words, title }: Test): string[][] {
  return [words, wordsIn(title)];
}

const filesThatGained = finder(({ before, after }) => wordsOnlyIn(after, before));
const filesThatLost = finder(({ before, after }) => wordsOnlyIn(before, after));

function wordsOnlyIn(side: Version, other: Version): Set<string> {
  return new Set(wordsIn(surplus(side.text.split('\n'), other.text.split('\n'), (line) => line.trim()).join('\n')));
}

/** Returns a function that finds, by their text alone, the other test files that have most of one of some lists of words. */
function finder(compute: (file: FileChange) => Set<string>) {
  const wordsOf = remembered(compute);
  const isTestFile = ({ before, after }: FileChange) => before.role === 'test' || after.role === 'test';
  const indexOf = surveyed((files, tick) => indexBy(files.filter(isTestFile), wordsOf, tick));

  return (change: Change<'tests'>, sought: readonly string[][]): FileChange<'tests'>[] => {
    if (sought.length === 0) return [];
    const index = indexOf(change);
    const found = sought.flatMap((words) => {
      change.tick();
      const holders = words.map((word) => index.get(word) ?? []).filter(({ length }) => length <= MAX_SHARERS);
      return [...new Set(holders.flat())].filter((file) => coverage(words, wordsOf(file)) >= WORTH_PARSING);
    });
    const isReadable = (file: FileChange): file is FileChange<'tests'> =>
      file.after.path !== change.after.path &&
      file.before.facts.tests !== undefined &&
      file.after.facts.tests !== undefined;
    return [...new Set(found)].filter(isReadable);
  };
}

/** Whether the test now uses a function that asserts, in another file of the change. */
export function callsNewHelper(change: Change<'tests'>, old: Test | undefined, now: Test): boolean {
  const names = now.words.filter((name) => !old?.words.includes(name));
  if (names.length === 0) return false;
  const homes = helpers(change);
  return names.some((name) => homes.get(name)?.some(({ after }) => after.path !== change.after.path));
}

/** Whether the value that an assertion expected is nowhere in the changed test code, the test's new helpers included. */
export function isValueGone(change: Change<'tests'>, { claim, ofSize, expected }: Assertion, now: Test): boolean {
  if (claim !== 'equal' || ofSize) return false;
  const homes = now.words.flatMap((name) => helpers(change).get(name) ?? []);
  const others = change.others().filter((file) => file.after.role !== 'source' || homes.includes(file));
  const isThere = (word: string) => [change, ...others].some(({ after }) => after.text.includes(word));
  // A matcher may spell `true`, `null` or zero by its name.
  const values = literalsIn(expected).filter((word) => !SPELLED_BY_MATCHER.test(word));
  return values.length > 0 && !values.some(isThere) && !homes.some(({ after }) => after.text.includes('napshot'));
}

const helpers = surveyed((files, tick) => indexBy(files, assertingFunctions, tick));

function assertingFunctions({ after: { role, facts } }: FileChange): string[] {
  return role === 'fixture' ? [] : (facts.declarations ?? []).flatMap(({ name, asserts }) => (asserts ? name : []));
}
