// New checks may say in other words what lost ones did. Only running them could tell.
import type { Change, FileChange } from '../../../core/check.ts';
import { overlap, surplus } from '../../../core/collections.ts';
import type { Assertion, Test } from '../../../core/facts/tests.ts';
import { isLiteral, literalsIn, wordsIn } from '../../../core/words.ts';
import { holdsTests } from '../../../languages/roles.ts';
import { codeOf, isCodeChanged, linesOf } from '../changed-code.ts';
import { contentOf, isCheck, leavesOut, type MatchedAssertion } from '../match/assertions.ts';
import { compareFile } from '../match/compare.ts';
import { filesThatGained } from '../match/elsewhere.ts';
import { heirsOf } from '../match/heirs.ts';
import type { LostAssertion, LostRow, LostTest } from '../match/losses.ts';
import { type Pair, remembered } from '../match/matching.ts';
import { pairRows } from '../match/rows.ts';
import { BARE, rankOf } from '../match/strength.ts';
import { isOff, titleWords } from '../match/tests.ts';
import { gainsChecks } from '../match/values.ts';
import { assertionWords, isDistinctive, namesIn, rowWords, union, wordsOf } from '../match/words.ts';
import { indexBy, surveyed } from '../survey.ts';
import { HALF, hasAll, hasHalf, hasMost, MANY_HEIRS } from '../thresholds.ts';
import { newcomersOf, peersOf } from './moved.ts';

/** Whether the test has new assertions that may be about the same, or is no longer set up for the lost one. */
export function hasNewChecks({ test, successor, assertion }: LostAssertion, change: Change<'tests'>): boolean {
  const { fresh, freshWith, balance } = heirsOf(change)(test);
  const mayReplace = (now: Assertion) => now.claim !== 'helper' && isCheck(now) && !leavesOut(now, assertion);
  if (!fresh.some(mayReplace)) return false;
  if (balance >= 0 || !successor || hasNewSetUp(test)(successor)) return true;
  const words = assertionWords(assertion);
  return freshWith(words).some(
    (now) => mayReplace(now) && rankOf(now) > BARE && overlap(assertionWords(now), words) > 0,
  );
}

/** Whether a test has words that it did not have, outside what it expects. */
export const hasNewSetUp = remembered((old: Test) =>
  remembered((now: Test) => {
    const asserted = union(now.assertions.map(({ text }) => wordsIn(text)));
    const expected = union(now.assertions.map((each) => wordsIn(each.expected)));
    return now.words.some((word) => !wordsOf(old).has(word) && !asserted.has(word) && !expected.has(word));
  }),
);

/** Whether a hook that prepares for the test has words that it did not have. */
export function hasNewHook(test: Test, change: Change<'tests'>): boolean {
  return changedHooks(change).some(({ path }) => path.every((title, depth) => test.path[depth] === title));
}

const changedHooks = remembered((change: Change<'tests'>) =>
  compareFile(change, change.tick).pairs.flatMap(({ before, after }) =>
    after.kind === 'hook' && hasNewSetUp(before)(after) ? after : [],
  ),
);

/** Whether the values that changed in what is expected changed in the same way in what the test puts in. */
export function echoesNewInput({ before, after, tests }: MatchedAssertion): boolean {
  const inputsOf = ({ subject }: Assertion, { calls }: Test) => new Set(literalsIn([subject, ...calls].join()));
  const [given, nowGiven] = [inputsOf(before, tests.before), inputsOf(after, tests.after)];
  const [was, is] = [literalsIn(before.expected), literalsIn(after.expected)];
  const [dropped, added] = [surplus(was, is, String), surplus(is, was, String)];
  return added.some((word) => !given.has(word)) && hasAll(nowGiven, added) && hasAll(given, dropped);
}

/** Whether two versions of a test have so little in common that their assertions may be about different things. */
export const isOtherTest = remembered(({ before, after }: Pair<Test>) => {
  const isRetitled = overlap(titleWords(before), titleWords(after)) < HALF;
  return isRetitled && hasNewSetUp(before)(after) && !hasMost(wordsOf(before), wordsOf(after));
});

/** Whether another test has a new assertion that expects the same of the same member. */
export function isSaidElsewhere({ successor, assertion }: LostAssertion, change: Change<'tests'>): boolean {
  const claimOf = ({ subject, claim, negated, expected }: Assertion) =>
    `${wordsIn(subject).at(-1)} ${claim} ${negated} ${expected}`;
  const saysItOnce = (test: Test, said: Assertion) => contentsOf(test).get(contentOf(said)) === 1;
  return newcomersOf(change)
    .checks(assertionWords(assertion))
    .some(
      ({ test, assertion: now }) => test !== successor && claimOf(now) === claimOf(assertion) && saysItOnce(test, now),
    );
}

const contentsOf = remembered(({ assertions }: Test) => {
  const counts = new Map<string, number>();
  for (const content of assertions.map(contentOf)) counts.set(content, (counts.get(content) ?? 0) + 1);
  return counts;
});

/** Whether most of what a lost test spoke of is in new tests, or many of them check what it did. */
export function seemsRewritten({ test }: Pick<LostTest, 'test'>, change: Change<'tests'>): boolean {
  const checks = test.assertions.filter(isCheck);
  const hasHeirs = (check: Assertion) => countTests(peersOf(check, change)) >= MANY_HEIRS;
  return isSpokenOf(change)(test) || (checks.length > 0 && checks.every(hasHeirs));
}

const isSpokenOf = remembered((change: Change<'tests'>) =>
  remembered(({ words }: Test) => words.length > 0 && hasMost(newcomersOf(change).words, words)),
);

const countTests = remembered((peers: readonly { test: Test }[]) => new Set(peers.map(({ test }) => test)).size);

/**
 * Whether another file has new checks in tests that use one of the lost test's names, or a new test is on its topic. That
 * counts only if code changed, since otherwise it may be an easy test in the place of a hard one.
 */
export function hasNewTestOfSameCode({ test }: LostTest, change: Change<'tests'>): boolean {
  const isTestedElsewhere = (name: string) =>
    filesByNewlyTestedName(change)
      .get(name)
      ?.some(({ after }) => after.path !== change.after.path);
  const isOnTopic = (other: Test) =>
    hasHalf(namesIn(other), test.words) || hasHalf(titleWords(other), titleWords(test));
  return (
    (newcomersOf(change).tests(test.words).some(isOnTopic) && isCodeChanged(change)) ||
    [...namesIn(test)].filter(isDistinctive).some(isTestedElsewhere)
  );
}

const filesByNewlyTestedName = surveyed((files, tick) => {
  const hasTests = (file: FileChange): file is FileChange<'tests'> =>
    holdsTests(file.after) && file.before.facts.tests !== undefined && file.after.facts.tests !== undefined;
  const namesOf = (file: FileChange<'tests'>) =>
    union(
      compareFile(file, tick)
        .gained.filter(({ test, assertion }) => !isOff(test) && !assertion.vacuous && !assertion.incidental)
        .map(({ test }) => namesIn(test)),
    );
  return indexBy(files.filter(hasTests), namesOf, tick);
});

/** Whether the table has other rows that are new or rewritten, or a new row elsewhere has much of this one. */
export function hasNewRows({ test, successor, row }: LostRow, change: Change<'tests'>): boolean {
  const values = literalsIn(row.values);
  const isAlike = newcomersOf(change)
    .rows(values)
    .some((other) => other.row && values.length > 0 && hasHalf(rowWords(other.row), values));
  return isAlike || hasRewrittenRows(change)(test)(successor);
}

const hasRewrittenRows = remembered(({ tick }: Change<'tests'>) =>
  remembered((before: Test) => remembered((after: Test) => pairRows({ before, after }, tick).pairs.length > 0)),
);

/** Whether the test still makes the old claim as well, as a table with a row for each outcome does. */
export function isStillClaimed({ before, tests }: MatchedAssertion): boolean {
  return contentsOf(tests.after).has(contentOf(before)) && tests.after.rows !== undefined && !tests.before.rows;
}

/** Whether a formula, or a function of the test's own, has taken the place of a value. */
export function isNowComputed({ before, after }: MatchedAssertion): boolean {
  const inputs = new Set(literalsIn(after.subject));
  return (
    isLiteral(before.expected) &&
    !isLiteral(after.expected) &&
    literalsIn(after.expected).some((word) => inputs.has(word))
  );
}

/** Whether new tests, here or in another file, have taken up the names that only the lost test of this file used. */
export function isTakenUp({ test }: LostTest, change: Change<'tests'>): boolean {
  const own = [...new Set(test.words)].filter((word) => isDistinctive(word) && !untouchedWords(change).has(word));
  if (own.length === 0) return false;
  return (
    hasHalf(newcomersOf(change).words, own) ||
    filesThatGained(change, [own]).some((file) => gainsChecks(file, change.tick))
  );
}

/** Those of the lines that the change leaves as they were. */
const untouchedWords = remembered(({ before, after }: Change<'tests'>) => {
  const remaining = new Set(linesOf(after));
  return new Set(linesOf(before).flatMap((line) => (remaining.has(line) ? wordsIn(line) : [])));
});

/** Whether the call of the helper that held the assertion is on the new lines of another test file. */
export function isCalledElsewhere({ assertion: { call } }: LostAssertion, change: Change<'tests'>): boolean {
  const words = wordsIn(call?.text ?? '');
  const hasCall = ({ after }: FileChange) => words.every((word) => codeOf(after).includes(word));
  return words.length > 0 && filesThatGained(change, [words]).some(hasCall);
}
