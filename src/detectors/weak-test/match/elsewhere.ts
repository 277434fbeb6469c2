import type { Change, FileChange, Version } from '../../../core/check.ts';
import { surplus } from '../../../core/collections.ts';
import type { Test } from '../../../core/facts/tests.ts';
import { wordsIn } from '../../../core/words.ts';
import { holdsTests } from '../../../languages/roles.ts';
import { indexBy, surveyed } from '../survey.ts';
import { hasHalf } from '../thresholds.ts';
import { type Comparison, compare, compareFile } from './compare.ts';
import { remembered } from './matching.ts';
import { lostRows, rowsOnlyIn } from './rows.ts';
import { pairTests } from './tests.ts';

/** A word that is new to more files than this says nothing about where a test went. */
const MAX_SHARERS = 20;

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

export const filesThatGained = finder(({ before, after }) => wordsOnlyIn(after, before));
const filesThatLost = finder(({ before, after }) => wordsOnlyIn(before, after));

function wordsOnlyIn(side: Version, other: Version): Set<string> {
  return new Set(wordsIn(surplus(side.text.split('\n'), other.text.split('\n'), (line) => line.trim()).join('\n')));
}

/** Returns a function that finds, by their text alone, the other test files that have most of one of some lists of words. */
function finder(compute: (file: FileChange) => Set<string>) {
  const wordsOf = remembered(compute);
  const isTestFile = ({ before, after }: FileChange) => holdsTests(before) || holdsTests(after);
  const indexOf = surveyed((files, tick) => indexBy(files.filter(isTestFile), wordsOf, tick));

  return (change: Change<'tests'>, sought: readonly string[][]): FileChange<'tests'>[] => {
    if (sought.length === 0) return [];
    const index = indexOf(change);
    const found = sought.flatMap((words) => {
      change.tick();
      const holders = words.map((word) => index.get(word) ?? []).filter(({ length }) => length <= MAX_SHARERS);
      return [...new Set(holders.flat())].filter((file) => hasHalf(wordsOf(file), words));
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
  return newHelperFiles(change, old, now).length > 0;
}

export function newHelperFiles(change: Change<'tests'>, old: Test | undefined, now: Test): FileChange[] {
  const known = new Set(old?.words);
  const homes = now.words.flatMap((name) => (known.has(name) ? [] : (helpers(change).get(name) ?? [])));
  return homes.filter(({ after }) => after.path !== change.after.path);
}

const helpers = surveyed((files, tick) => indexBy(files, assertingFunctions, tick));

/** A new function beside one that asserts may do so through that one. */
function assertingFunctions({ before, after }: FileChange): string[] {
  const declarations = after.role === 'fixture' ? [] : (after.facts.declarations ?? []);
  const known = new Set(before.facts.declarations?.map(({ name }) => name));
  const hasNewHelper = declarations.some(({ name, asserts }) => asserts && !known.has(name));
  return declarations.flatMap(({ name, asserts }) => (asserts || (hasNewHelper && !known.has(name)) ? name : []));
}
