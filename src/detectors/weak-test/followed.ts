import type { Change, Check, Tick } from '../../core/check.ts';
import type { Test } from '../../core/facts/tests.ts';
import type { Version } from '../../core/version.ts';
import { compareFile } from './match/compare.ts';
import { type Pair, remembered } from './match/matching.ts';

/** Lets a check see into the helpers, tables and base classes of other files, where that could change its verdict. */
export function following(check: Check): Check {
  if (!check.needs.includes('tests')) return check;
  return { ...check, readsProject: true, find: (change) => check.find(followed(change)) };
}

const sidesByTests = new WeakMap<readonly Test[], Pair<Test[]> | undefined>();

const followed = remembered(<C extends Change<'tests' | 'testsFollowing'>>(change: C): C => {
  const { before, after, tick } = change;
  if (!sidesByTests.has(after.facts.tests)) {
    const names = namesToFollow(change, tick);
    const read = () => ({ before: before.facts.testsFollowing(names), after: after.facts.testsFollowing(names) });
    sidesByTests.set(after.facts.tests, names.size > 0 ? read() : undefined);
  }
  const sides = sidesByTests.get(after.facts.tests);
  return sides ? { ...change, before: withTests(before, sides.before), after: withTests(after, sides.after) } : change;
});

function withTests(version: Version<'tests'>, tests: Test[]): Version<'tests'> {
  return { ...version, facts: Object.create(version.facts, { tests: { value: tests } }) };
}

/**
 * What a test began to use where it seems to check less, and what it ceased to use. Other files are read as they are
 * now, so a helper that both sides call could be misread on the old side. An ordinary edit has nothing to follow.
 */
function namesToFollow(change: Change<'tests'>, tick: Tick): Set<string> {
  const { pairs, added, removed, lost } = compareFile(change, tick);
  const withLosses = new Set(lost.map(({ test }) => test));
  const ofPairs = pairs.flatMap(({ before, after }) => {
    const words = withLosses.has(before) || showsLess(before, after) ? differing(namesIn(before), namesIn(after)) : [];
    return [...words, ...differing(before.bases ?? [], after.bases ?? []).filter(() => before.bases?.length)];
  });
  const seemsEmpty = ({ kind, assertions, checksOtherwise }: Test) =>
    kind === 'test' && assertions.length === 0 && !checksOtherwise;
  const newcomers = added.filter((test) => removed.length > 0 || seemsEmpty(test));
  return new Set([...ofPairs, ...newcomers.flatMap(namesIn)]);
}

const namesIn = ({ words, tableNames = [], assertions }: Test) => [
  ...words,
  ...tableNames,
  ...assertions.map(({ name }) => name),
];

function showsLess(before: Test, after: Test): boolean {
  const counts = ({ assertions, rows = [] }: Test) => {
    const unseen = assertions.filter(({ claim }) => claim === 'helper').length;
    return [unseen, assertions.length - unseen, rows.length];
  };
  const now = counts(after);
  return counts(before).some((was, at) => was > (now[at] ?? 0)) || `${before.tableNames}` !== `${after.tableNames}`;
}

function differing(left: readonly string[], right: readonly string[]): string[] {
  const [inLeft, inRight] = [new Set(left), new Set(right)];
  return [...inLeft, ...inRight].filter((name) => inLeft.has(name) !== inRight.has(name));
}
