// A check that lives on in another form or place is no loss.
import type { Change } from '../../../core/check.ts';
import { groupBy } from '../../../core/collections.ts';
import type { Assertion, Test } from '../../../core/facts/tests.ts';
import { calleeWords, isLiteral, lastCallIn, literalsIn, oneOf, wordsIn } from '../../../core/words.ts';
import { type AssertionInTest, isCheck } from '../match/assertions.ts';
import { compareChange, newHelperFiles } from '../match/elsewhere.ts';
import { heirsOf } from '../match/heirs.ts';
import type { LostAssertion, LostRow, LostTest } from '../match/losses.ts';
import { lookup, remembered } from '../match/matching.ts';
import { isOff, titleWords } from '../match/tests.ts';
import { assertionWords, bodyWords, namesIn, plainWords, rowWords, union, wordsOf } from '../match/words.ts';
import { hasAll, hasHalf, hasMost } from '../thresholds.ts';

const LOGGING = oneOf('console print printf println log logf logger out');
const SPELLED_BY_MATCHER = oneOf('true false null 0 1');

/** Whether the test still calls the helper that held the assertion, and that helper has left the file. */
export function isInMovedHelper({ assertion: { call }, successor }: LostAssertion): boolean {
  const name = calleeWords(call?.text ?? '').at(-1) ?? '';
  return successor !== undefined && wordsOf(successor).has(name) && !successor.helperWords.includes(name);
}

/** Whether a new call of unknown code is given the assertion's subject and its expected values. */
export function isHandedOver(lost: LostAssertion, change: Change<'tests'>): boolean {
  const { claim, negated, subject, expected } = lost.assertion;
  const { newCalls } = heirsOf(change)(lost.test);
  // Code that throws fails its test without being told to.
  if (claim === 'throws') return negated && newCalls(wordsIn(subject)).includes(subject);
  const values = wordsIn(expected);
  return values.length > 0 && wordsGivenWith(lost, change).some((given) => hasAll(given, values));
}

/** The words of each new call that is given much of the subject. */
function wordsGivenWith({ test, assertion }: LostAssertion, change: Change<'tests'>): Set<string>[] {
  const names = wordsIn(assertion.subject);
  const isForeign = (call: string) =>
    wordsIn(call)[0] !== names[0] && !plainWords(calleeWords(call).join()).some(LOGGING.test);
  return heirsOf(change)(test)
    .newCalls(names)
    .filter(isForeign)
    .map((call) => new Set(wordsIn(withoutCallback(call))))
    .filter((given) => hasHalf(given, names));
}

/** What a callback does has been read, and is not given to anything. */
const withoutCallback = (call: string) => call.split(/[>)]\{/, 1).join();

/** Whether the test has a new call of a helper that asserts, in a changed file that has the assertion's words and values. */
export function isInNewHelper({ test, successor, assertion }: LostAssertion, change: Change<'tests'>): boolean {
  const words = successor && homesOfNewHelpers(change)(test)(successor);
  const values = literalsIn(assertion.expected).filter((word) => !SPELLED_BY_MATCHER.test(word));
  return words !== undefined && hasHalf(words, assertionWords(assertion)) && hasAll(words, values);
}

/** Whether the test has a new call of a helper that asserts out of sight, and that may hold the assertion's values. */
export function mayBeInNewHelper({ test, successor, assertion }: LostAssertion, change: Change<'tests'>): boolean {
  if (!successor) return false;
  const homes = homesOfNewHelpers(change)(test)(successor);
  if (homes) return assertion.claim !== 'equal' || Boolean(assertion.ofSize) || mayHold(homes, assertion);
  const isGivenIt = (helper: Assertion) => hasHalf(assertionWords(helper), wordsIn(assertion.subject));
  return unseenChecks(heirsOf(change)(test).fresh).some((helper) => !helper.incidental || isGivenIt(helper));
}

const unseenChecks = remembered((fresh: readonly Assertion[]) => fresh.filter(({ claim }) => claim === 'helper'));

/** The words of the test, and of the changed files where its new helpers are. Nothing if there is no such file. */
const homesOfNewHelpers = remembered((change: Change<'tests'>) =>
  remembered((test: Test) =>
    remembered((successor: Test) => {
      const files = newHelperFiles(change, test, successor);
      if (files.length === 0) return undefined;
      const data = change.others().filter(({ after }) => after.role !== 'source');
      return union([change, ...files, ...data].map(({ after }) => wordsIn(after.facts.bareCode ?? after.text)));
    }),
  ),
);

function mayHold(words: ReadonlySet<string>, { expected }: Assertion): boolean {
  const values = literalsIn(expected).filter((word) => !SPELLED_BY_MATCHER.test(word));
  return values.length === 0 || values.some((word) => words.has(word));
}

function topicOf({ subject, claim, negated }: Assertion): string {
  const member = subject.slice(subject.lastIndexOf(')'));
  return `${lastCallIn(subject)}${member} ${claim} ${negated}`;
}

/** What the change adds to the running tests. */
export const newcomersOf = remembered((change: Change<'tests'>) => {
  const { grown, gained, pairs, newRows } = compareChange(change);
  const isRunning = (test: Test) => !isOff(test) && test.kind !== 'suite' && test.kind !== 'helper';
  const tests = [...new Set([...grown, ...gained.map(({ test }) => test)])].filter(isRunning);
  const inGrown = grown.flatMap((test) => test.assertions.map((assertion) => ({ test, assertion })));
  const checks = [...new Map([...gained, ...inGrown].map((each) => [each.assertion, each])).values()].filter(
    ({ test, assertion }) => isRunning(test) && isCheck(assertion),
  );
  const rewritten = pairs.flatMap(({ before, after }) => (before.digest === after.digest ? [] : after));
  return {
    tests: lookup(tests, namesIn, change.tick),
    changedTests: lookup([...tests, ...rewritten], namesIn, change.tick),
    checks: lookup(checks, ({ assertion }) => assertionWords(assertion), change.tick),
    rows: lookup(newRows, ({ row }) => (row ? rowWords(row) : []), change.tick),
    byTopic: groupBy(checks, ({ assertion }) => topicOf(assertion)),
    words: union(tests.flatMap((test) => [namesIn(test), test.helperWords])),
  };
});

/** The new assertions that make the same kind of claim about what the same function returns. */
export function peersOf(assertion: Assertion, change: Change<'tests'>): readonly AssertionInTest[] {
  return (lastCallIn(assertion.subject) && newcomersOf(change).byTopic.get(topicOf(assertion))) || [];
}

const wordsAround = remembered((peers: readonly AssertionInTest[]) =>
  union([...new Set(peers.map(({ test }) => test))].map(namesIn)),
);

/** Whether each assertion of a table has been written out for each of its rows. */
export function isWrittenOut(
  { test: { rows = [], assertions } }: Pick<LostTest, 'test'>,
  change: Change<'tests'>,
): boolean {
  if (rows.length === 0) return false;
  const values = rows.flatMap((row) => literalsIn(row.values));
  const checks = assertions.filter(isCheck).map((check) => peersOf(check, change));
  return (
    checks.length > 0 && checks.every((peers) => peers.length >= rows.length && hasAll(wordsAround(peers), values))
  );
}

/** Whether a test with no assertions to follow is now part of another. */
export function isMerged({ test }: LostTest, change: Change<'tests'>): boolean {
  const hosts = test.assertions.some(isCheck) ? [] : newcomersOf(change).changedTests(test.words);
  return hosts.some((other) => hasMost(namesIn(other), test.words));
}

/** Whether a new assertion makes the same claim of values that it is given, and the file still has the old values. */
export function isFedFromData({ assertion }: Pick<LostAssertion, 'assertion'>, change: Change<'tests'>): boolean {
  const values = literalsIn(`${assertion.subject} ${assertion.expected}`);
  return (
    literalsIn(assertion.expected).length > 0 &&
    takesValues(peersOf(assertion, change)) &&
    hasAll(wordsOfFile(change), values)
  );
}

const takesValues = remembered((peers: readonly AssertionInTest[]) =>
  peers.some(
    ({ assertion: { expected } }) => expected !== '' && !isLiteral(expected) && literalsIn(expected).length === 0,
  ),
);

const wordsOfFile = remembered(({ after }: Change<'tests'>) => new Set(wordsIn(after.facts.bareCode ?? '')));

/** Whether a row has become a test of its own or a line of its table's body, or has gone to another table. */
export function hasNewHome({ test, successor, row }: LostRow, change: Change<'tests'>): boolean {
  const literals = literalsIn(row.values);
  const values = literals.length > 0 ? literals : wordsIn(row.values);
  if (values.length === 0) return false;
  const isWrittenIn = values.every((word) => bodyWords(successor).has(word) && !bodyWords(test).has(word));
  const homes = newcomersOf(change)
    .tests(values)
    .filter((other) => other !== successor && other.title !== test.title);
  // A row's name may now be shared between the row and its table.
  const parts = plainWords(values.join());
  return isWrittenIn || homes.some((other) => hasAll(plainNames(other), parts));
}

const plainNames = remembered((test: Test) => union([plainWords([...namesIn(test)].join()), titleWords(test)]));
