import type { Change } from '../../../core/check.ts';
import { groupBy, overlap } from '../../../core/collections.ts';
import type { Assertion, Test } from '../../../core/facts/tests.ts';
import { lazy } from '../../../core/lazy.ts';
import { lastCallIn, literalsIn, wordsIn } from '../../../core/words.ts';
import { type AssertionInTest, isCheck, repeatsIn } from './assertions.ts';
import type { Comparison } from './compare.ts';
import { callsNewHelper, compareChange, isValueGone } from './elsewhere.ts';
import { coverage, type Pair, remembered } from './matching.ts';
import { BARE, rankOf } from './strength.ts';
import { isOff } from './tests.ts';
import { assertionWords, namesIn, union, wordsOf } from './words.ts';

/** An easy test or two may be put in the place of a hard one. More than that is a rewrite. */
const MANY_HEIRS = 4;

export interface Losses {
  comparison: Comparison;
  /** Tests of which little or nothing lives on. */
  tests: Test[];
  /** What the other tests lost. */
  assertions: { test: Test; successor?: Test; lost: Assertion[] }[];
}

/** Sorts what a file lost into whole tests and single assertions. What never ran is no loss. */
export function lossesOf(change: Change<'tests'>): Losses {
  const comparison = compareChange(change);
  const { pairs, removed, lost } = comparison;
  const losses: Losses = { comparison, tests: [], assertions: [] };
  const delegating = pairs.some(({ before, after }) => hasUnseenCheck(after) && checkCount(after) < checkCount(before));
  if (removed.length === 0 && lost.length === 0 && !delegating) return losses;
  const lostBy = groupBy(lost, ({ test }) => test);
  const lostFrom = (test: Test) => lostBy.get(test)?.map(({ assertion }) => assertion) ?? [];

  const inherited = lazy(() => new Set(comparison.kept.map(({ before }) => before)));
  const stillThere = demoted(comparison);
  for (const test of removed.filter(
    (each) => (each.kind === 'test' || each.kind === 'suite') && !isOff(each) && !stillThere.has(each),
  )) {
    const missing = lostFrom(test);
    if (isUnrolled(test, comparison)) continue;
    if (isGone(test, missing, comparison)) losses.tests.push(test);
    else losses.assertions.push({ test, lost: missing.filter((each) => !each.call || rankOf(each) > BARE) });
  }
  const checksLess = ({ before, after }: Pair<Test>) =>
    (lostBy.has(before) || hasUnseenCheck(after)) &&
    !isOff(before) &&
    !isOff(after) &&
    checkCount(after) < checkCount(before);
  for (const { before, after } of pairs.filter(checksLess)) {
    if (isReplaced(before, after)) continue;
    const missing = callsNewHelper(change, before, after)
      ? before.assertions.filter((each) => isCheck(each) && !inherited().has(each) && isValueGone(change, each, after))
      : lostFrom(before);
    losses.assertions.push({ test: before, successor: after, lost: missing });
  }
  return losses;
}

const hasUnseenCheck = ({ assertions }: Test) => assertions.some(({ claim }) => claim === 'helper');

export const checkCount = (test: Test) =>
  test.assertions.filter((each) => isCheck(each) && !repeatsIn(test).has(each)).length;

function isGone(test: Test, missing: readonly Assertion[], comparison: Comparison): boolean {
  const checks = test.assertions.filter(isCheck);
  if (checks.length === 0) return test.kind === 'test' && test.words.length > 2 && !isMerged(test, comparison);
  // What its helpers assert, other tests do too.
  const own = checks.filter(({ call }) => !call);
  return missing.length > checks.length / 2 || (own.length > 0 && own.every((each) => missing.includes(each)));
}

/** Whether a test with no assertions to follow is now part of another. */
function isMerged(test: Test, { pairs, grown }: Comparison): boolean {
  const rewritten = pairs.flatMap(({ before, after }) => (before.digest === after.digest ? [] : after));
  return [...grown, ...rewritten].some((other) => coverage(test.words, namesIn(other)) >= 0.9);
}

/** Whether each assertion of a table has been written out for each of its rows. */
function isUnrolled({ rows = [], assertions }: Test, comparison: Comparison): boolean {
  const checks = assertions.filter(isCheck);
  const isWrittenOut = (check: Assertion) => {
    const peers = peersOf(check, comparison);
    const words = union(peers.map(({ test }) => namesIn(test)));
    return peers.length >= rows.length && rows.every(({ values }) => coverage(literalsIn(values), words) === 1);
  };
  return rows.length > 0 && checks.length > 0 && checks.every(isWrittenOut);
}

/** The new assertions that make the same kind of claim about what the same function returns. */
function peersOf(assertion: Assertion, comparison: Comparison): AssertionInTest[] {
  return (lastCallIn(assertion.subject) && newChecks(comparison).get(topicOf(assertion))) || [];
}

const topicOf = ({ subject, claim, negated }: Assertion) => `${lastCallIn(subject)} ${claim} ${negated}`;

const newChecks = remembered(({ grown, gained }: Comparison) => {
  const held = [...gained, ...grown.flatMap((test) => test.assertions.map((assertion) => ({ test, assertion })))];
  const distinct = new Map(held.map((each) => [each.assertion, each]));
  const running = [...distinct.values()].filter(
    ({ test, assertion }) => !isOff(test) && test.kind !== 'helper' && isCheck(assertion),
  );
  return groupBy(running, ({ assertion }) => topicOf(assertion));
});

/** The names that a test has to do with, and those that it only reaches through its titles and helpers. */
export function namesAround(test: Test): string[] {
  return [...namesIn(test), ...wordsIn([...test.path, test.title].join()), ...test.helperWords];
}

/** Whether a lost test seems written anew: nearly all that it spoke of is in new tests, or many check what it did. */
export function seemsRewritten(test: Test, comparison: Comparison): boolean {
  const checks = test.assertions.filter(isCheck);
  const hasHeirs = (check: Assertion) => new Set(peersOf(check, comparison).map(({ test }) => test)).size >= MANY_HEIRS;
  return coverage(test.words, newNames(comparison)) >= 0.8 || (checks.length > 0 && checks.every(hasHeirs));
}

const newNames = remembered(({ grown, gained }: Comparison) => {
  const tests = new Set(
    [...grown, ...gained.map(({ test }) => test)].filter((test) => !isOff(test) && test.kind !== 'suite'),
  );
  return union([...tests].map(namesIn));
});

/** The tests that are still there as plain functions, which no runner calls. */
export function demoted({ removed, added }: Comparison): Map<Test, Test> {
  const helpers = added.filter(({ kind }) => kind === 'helper');
  return new Map(
    removed.flatMap((test) => {
      const isRemains = ({ title, digest }: Test) =>
        title === test.title ||
        (digest === test.digest && title.toLowerCase().includes(test.title.toLowerCase().replace(/^test/, '')));
      const helper = test.kind === 'test' && helpers.find(isRemains);
      return helper ? [[test, helper] as const] : [];
    }),
  );
}

/** Whether a test kept its title and nothing else. */
export function isReplaced(before: Test, after: Test): boolean {
  if (before.kind !== 'test' || before.digest === after.digest || isOff(before) || isOff(after) || after.rows)
    return false;
  if (before.path.join() !== after.path.join()) return false;
  const [olds, news] = [before.assertions.filter(isCheck), after.assertions.filter(isCheck)];
  if (olds.length === 0 || news.length === 0 || news.some(({ claim }) => claim === 'helper')) return false;
  const asserted = (assertions: Assertion[]) => union(assertions.map(assertionWords));
  return overlap(wordsOf(before), wordsOf(after)) < 0.15 && overlap(asserted(olds), asserted(news)) < 0.15;
}
