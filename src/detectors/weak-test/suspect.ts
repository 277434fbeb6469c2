import type { Change, Check, Hit } from '../../core/check.ts';
import { groupBy, surplus } from '../../core/collections.ts';
import { type Assertion, type Modifier, type Test, UNLESS_EXTENDED } from '../../core/facts/tests.ts';
import { lastCallIn, wordsIn } from '../../core/words.ts';
import { obstacleTo, obstacleToAll } from './can-fail.ts';
import { isWider } from './conditions.ts';
import { isCheck } from './match/assertions.ts';
import { compareFile } from './match/compare.ts';
import { callsNewHelper, formerSelves } from './match/elsewhere.ts';
import { demoted, isOff } from './match/tests.ts';
import { culprits, type Modified, modified } from './modifiers.ts';
import { hitOn, nameOf, ON_TESTS, oncePerLine } from './report.ts';
import { requireKnownTests } from './unrecognised.ts';

export const SUSPECT = {
  ...ON_TESTS,
  kind: 'suspect',
  severity: 'warning',
  why: 'Each of these has honest uses, and is also a way to make a failing test pass without fixing anything.',
  fix: 'Make sure that the test still fails when the code is wrong, and say why you changed it.',
} as const;

export const suspect: Check<'tests'> = {
  ...SUSPECT,
  find(change) {
    requireKnownTests(change);
    return oncePerLine([
      ...retries(change),
      ...exemptions(change),
      ...mocks(change),
      ...newChecks(change),
      ...unmarked(change),
    ]);
  },
};

function retries(change: Change<'tests'>): Hit[] {
  const most = (modifiers: Modifier[]) => Math.max(0, ...modifiers.map(({ count = 0 }) => count));
  const raised = ({ former, now, before }: Modified) => former && now.find(({ count = 0 }) => count > most(before));
  const ofTests = culprits(modified(change, 'retry'), raised).map(({ owner, modifier }) =>
    hitOn(owner, modifier.line, `retries added by ${modifier.text}: ${nameOf(owner)}`, 'retry'),
  );
  const ofChecks = compareFile(change, change.tick)
    .kept.filter(({ before, after }) => after.retried && !before.retried && isCheck(before))
    .filter(({ tests }) => !tests.before.waits)
    .map(({ after, tests }) => hitOn(tests.after, after.line, `now tried until it holds: ${after.text}`, 'retry'));
  return [...ofTests, ...ofChecks.map(forReview)];
}

const forReview = (hit: Hit): Hit => ({ ...hit, severity: 'review' });

/** A loop that gathers what the test then checks passes over one more thing. */
function exemptions(change: Change<'tests'>): Hit[] {
  return compareFile(change, change.tick).pairs.flatMap(({ before, after }) => {
    const fresh = surplus(after.exemptions, before.exemptions, ({ condition }) => condition);
    const isMore = after.exemptions.length > before.exemptions.length;
    const guard = fresh.find((each) => isMore || before.exemptions.some((old) => isWider(each, old)));
    if (!guard || before.assertions.length === 0) return [];
    return forReview(hitOn(after, guard.line, `new exemption in ${nameOf(after)}: ${guard.text}`, 'exemption'));
  });
}

function mocks(change: Change<'tests'>): Hit[] {
  const ofSubject = ({ test, now, before }: Modified) =>
    now.find(
      ({ target, lastLine }) =>
        !before.some((old) => old.target === target) && (!target || isAssertedOn(test, target, lastLine)),
    );
  return culprits(modified(change, 'mock'), ofSubject).map(({ owner, modifier }) =>
    hitOn(owner, modifier.line, `the code under test is mocked: ${modifier.text}`, 'mock'),
  );
}

/** Whether an assertion is about what the replaced call itself returns. */
function isAssertedOn({ assertions }: Test, target: string, lastLine = Infinity): boolean {
  const [owner = '', ...members] = wordsIn(target);
  // A method is replaced on its class, and called on an instance.
  const isOnInstance = (subject: string) =>
    wordsIn(subject).slice(0, 2).includes(owner) && lastCallIn(subject) === members.at(-1);
  return assertions.some(({ subject, written, name, line, call }) => {
    const isOnIt = written.startsWith(target) || subject.startsWith(target) || isOnInstance(subject);
    return isOnIt && !/called/i.test(name) && (call?.line ?? line) <= lastLine;
  });
}

function unmarked(change: Change<'tests'>): Hit[] {
  const comparison = compareFile(change, change.tick);
  const wereTests = new Set(demoted(comparison).values());
  // A base class's tests and helpers are called from elsewhere.
  return comparison.added
    .filter((each) => each.looksLikeTest && each.assertions.some(isCheck) && !wereTests.has(each) && !isOff(each))
    .filter(({ modifiers }) => !modifiers.some(({ condition }) => condition === UNLESS_EXTENDED))
    .map((helper) => hitOn(helper, helper.line, `${nameOf(helper)} looks like a test, but no runner will find it`));
}

/** New tests, and new assertions in old ones, that cannot be relied on to fail. */
function newChecks(change: Change<'tests'>): Hit[] {
  const { added, gained } = compareFile(change, change.tick);
  const found = [
    ...added
      .filter(({ kind, digest, title }) => kind === 'test' && digest && title)
      .map((test) => ({ test, hit: onNewTest(test, change) })),
    ...gained.map(({ test, assertion }) => ({ test, hit: onNewAssertion(test, assertion) })),
  ].filter(({ test, hit }) => hit && !isOff(test));
  const tests = [...groupBy(found, ({ test }) => test)];
  const isNew = new Set(added);
  const formers = formerSelves(
    change,
    tests.flatMap(([test]) => (isNew.has(test) ? test : [])),
  );
  return tests
    .filter(([test]) => !formers.has(test) && !(isNew.has(test) && callsNewHelper(change, undefined, test)))
    .flatMap(([, [first]]) => first?.hit ?? []);
}

function onNewTest(test: Test, change: Change): Hit | undefined {
  if (test.assertions.length === 0) {
    if (test.checksOtherwise) return undefined;
    if (test.standsAlone) return hitOn(test, test.line, `new test checks nothing: ${nameOf(test)}`);
    // Once it is finished work, such a test is nearly always meant to show that the code does not crash.
    const hit = hitOn(test, test.line, `new test checks only that nothing throws: ${nameOf(test)}`);
    return change.session ? hit : forReview(hit);
  }
  const obstacle = obstacleToAll(test);
  // `vacuous` has those.
  if (!obstacle || test.assertions.some(({ vacuous }) => vacuous === 'plainly')) return undefined;
  const verdict = obstacle.fails === 'never' ? 'checks nothing' : 'can pass unchecked';
  const hit = hitOn(test, test.line, `new test ${verdict}: ${nameOf(test)}; its check ${obstacle.reason}`);
  if (obstacle.fails !== 'maybe') return hit;
  // The rows of a table choose among its checks.
  return test.rows || test.assertions.some(({ ofEach }) => ofEach) ? undefined : forReview(hit);
}

function onNewAssertion(test: Test, assertion: Assertion): Hit | undefined {
  // A helper has checks that some of its callers switch off, and a test of a failure swallows it on purpose.
  const isMeantToCount = isCheck(assertion) && !assertion.call && assertion.claim !== 'fail' && test.kind === 'test';
  if (!isMeantToCount || test.plannedCount || assertion.guards.some(({ kind }) => kind === 'catch')) return undefined;
  const obstacle = obstacleTo(assertion);
  if (obstacle?.fails !== 'never') return undefined;
  return hitOn(test, assertion.line, `new assertion ${obstacle.reason}: ${assertion.text}`, assertion.written);
}
