import type { Change, FileChange, Version } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import type { Test } from '../../core/facts/tests.ts';
import { wordsIn } from '../../core/words.ts';
import { type Comparison, compare, compareFile } from './compare.ts';
import { coverage, remembered } from './match.ts';
import { pairTests } from './pair-tests.ts';
import { lostRows } from './rows.ts';

const wordsOnlyIn = (side: Version, other: Version) =>
  new Set(wordsIn(surplus(side.text.split('\n'), other.text.split('\n'), (line) => line.trim()).join('\n')));
const wordsAdded = remembered(({ before, after }: FileChange) => wordsOnlyIn(after, before));
const wordsTaken = remembered(({ before, after }: FileChange) => wordsOnlyIn(before, after));

/** The share of a test's words that must be on another file's changed lines for that file to be parsed. */
const WORTH_PARSING = 0.6;

const DEFINITION =
  /^[ \t]*(?:export |public |protected |static |async )*(?:function|void|def|func(?: \([^()]*\))?) (\w+)|^export const (\w+)/gm;
const ASSERTION = /\b(?:expect|verify)\(|\bassert|\.should\b|\brequire\.|\.(?:Errorf?|Fatalf?)\(/;

const followed = new WeakMap<Comparison, Comparison>();

/** Like `compareFile`, but what the file lost is looked for in the other files of the change. */
export function compareChange(change: Change<'tests'>): Comparison {
  const local = compareFile(change, change.tick);
  const comparison = followed.get(local) ?? follow(change, local);
  followed.set(local, comparison);
  return comparison;
}

function follow(change: Change<'tests'>, local: Comparison): Comparison {
  const { before, after, tick } = change;
  const sought = [
    ...local.removed.filter(({ kind }) => kind === 'test').map(({ words }) => words),
    ...local.lost.map(({ assertion }) => wordsIn(`${assertion.written} ${assertion.expected}`)),
    ...local.pairs.flatMap(lostRows).map(({ values }) => wordsIn(values)),
  ];
  if (sought.length === 0) return local;
  const foreign = otherTestFiles(change, sought, wordsAdded).flatMap((other) => {
    const { added, pairs, gained, kept } = compareFile(other, tick);
    const fresh = new Set([
      ...gained.map(({ assertion }) => assertion),
      ...kept.flatMap((pair) => (pair.before.text === pair.after.text ? [] : pair.after)),
    ]);
    // A test that was there before succeeds no other, but may take over its assertions or rows.
    const grown = pairs.map(({ before, after }): Test => {
      const rows = surplus(after.rows ?? [], before.rows ?? [], ({ values }) => values);
      const assertions = after.assertions.filter((assertion) => rows.length > 0 || fresh.has(assertion));
      return { ...after, kind: after.kind === 'helper' ? 'helper' : 'hook', assertions, rows, hiddenRows: false };
    });
    return [...added, ...grown.filter(({ assertions }) => assertions.length > 0)];
  });
  return foreign.length === 0 ? local : compare(before.facts.tests, after.facts.tests, foreign, tick);
}

/** For tests that are new to this file, what they were in the file that they came from. */
export function formerSelves(change: Change<'tests'>, tests: readonly Test[]): Map<Test, Test> {
  if (tests.length === 0) return new Map();
  const sought = tests.map(({ words }) => words);
  const departed = otherTestFiles(change, sought, wordsTaken).flatMap(
    (other) => compareFile(other, change.tick).removed,
  );
  return new Map(pairTests(departed, tests, change.tick).pairs.map(({ before, after }) => [after, before]));
}

function otherTestFiles(
  change: Change<'tests'>,
  sought: readonly string[][],
  wordsOf: (file: FileChange) => Set<string>,
) {
  return change.others().filter((other): other is FileChange<'tests'> => {
    if (other.before.role !== 'test' && other.after.role !== 'test') return false;
    change.tick();
    const words = wordsOf(other);
    if (words.size === 0 || !sought.some((each) => coverage(each, words) >= WORTH_PARSING)) return false;
    return other.before.facts.tests !== undefined && other.after.facts.tests !== undefined;
  });
}

/** Whether the test now uses a function that asserts, in another file of the change. */
export function callsNewHelper(change: Change<'tests'>, old: Test | undefined, now: Test): boolean {
  const names = now.words.filter((name) => !old?.words.includes(name));
  return names.length > 0 && change.others().some((other) => names.some((name) => assertingFunctions(other).has(name)));
}

/** Read from text, since a helper may live in a file that holds no tests. */
const assertingFunctions = remembered(({ after }: FileChange) => {
  const names = new Set<string | undefined>();
  if (after.role === 'fixture' || !ASSERTION.test(after.text)) return names;
  const definitions = [...after.text.matchAll(DEFINITION)];
  definitions.forEach((match, at) => {
    if (ASSERTION.test(after.text.slice(match.index + match[0].length, definitions[at + 1]?.index)))
      names.add(match[1] ?? match[2]);
  });
  return names;
});
