import type { Change, Check, FileChange, Hit } from '../../core/check.ts';
import type { Assertion, Modifier, Test } from '../../core/facts/tests.ts';
import { compareFile } from './compare.ts';
import { callsNewHelper, formerSelves } from './elsewhere.ts';
import { changedExpectations } from './expectations.ts';
import { culprits, type Modified, modified } from './modifiers.ts';
import type { Kept } from './pair-assertions.ts';
import { isOff } from './pair-tests.ts';
import { codeHasAny } from './production.ts';
import { arrow, hitOn, nameOf, ON_TESTS, oncePerLine } from './report.ts';
import { inlineSnapshots } from './snapshots.ts';
import { isInverse } from './strength.ts';

const SUSPECT = {
  ...ON_TESTS,
  kind: 'suspect',
  severity: 'warning',
  why: 'Each of these has honest uses, and is also a way to make a failing test pass without fixing anything.',
  fix: 'Make sure that the test still fails when the code is wrong, and say why you changed it.',
} as const;

export const suspect: Check<'tests'> = {
  ...SUSPECT,
  find: (change) => oncePerLine([...inversions(change), ...retries(change), ...mocks(change), ...emptyTests(change)]),
};

/** Kept out of the hook: a test is often rewritten just before the code that it checks. */
export const rewrittenExpectations: Check<'tests'> = {
  ...SUSPECT,
  wholeChangeOnly: true,

  find(change) {
    const rewritten = changedExpectations(change, change.tick);
    if (rewritten.length === 0 || inlineSnapshots.find(change).length > 0 || change.others().some(mayBeCode)) return [];
    return oncePerLine(
      rewritten.map(({ test, line, text }) => hitOn(test, line, `expectation changed, but no code: ${text}`)),
    );
  },
};

function mayBeCode({ before, after }: FileChange): boolean {
  return before.role !== 'test' && after.role !== 'test' && !/\.(?:md|snap)$/.test(after.path);
}

function inversions(change: Change<'tests'>): Hit[] {
  // `true` becoming `false` is an expected value like any other, which may follow the code.
  const followsCode = ({ before, after }: Kept) =>
    before.negated === after.negated && codeHasAny(change, after.subject.match(/\w{4,}(?=\()/g) ?? []);
  return compareFile(change, change.tick)
    .kept.filter(({ before, after }) => before.subject === after.subject && !after.vacuous)
    .filter(({ before, after }) => isInverse(before, after) || nowReturns(before, after))
    .filter((pair) => !followsCode(pair))
    .map(({ before, after, tests }) =>
      hitOn(tests.after, after.line, `expectation inverted: ${arrow(before, after)}`, after.written),
    );
}

/** Whether what had to throw now has to give a value. */
function nowReturns(old: Assertion, now: Assertion): boolean {
  const isOnValue = now.claim === 'equal' && !now.text.includes('reject') && !now.text.includes('hrow');
  return old.claim === 'throws' && !old.negated && isOnValue && now.guards.length === 0;
}

function retries(change: Change<'tests'>): Hit[] {
  const most = (modifiers: Modifier[]) => Math.max(0, ...modifiers.map(({ count = 0 }) => count));
  const raised = ({ former, now, before }: Modified) => former && now.find(({ count = 0 }) => count > most(before));
  return culprits(modified(change, 'retry'), raised).map(({ owner, modifier }) =>
    hitOn(owner, modifier.line, `retries added by ${modifier.text}: ${nameOf(owner)}`, 'retry'),
  );
}

function mocks(change: Change<'tests'>): Hit[] {
  const ofSubject = ({ test, now, before }: Modified) =>
    now.find(({ target }) => !before.some((old) => old.target === target) && (!target || isAssertedOn(test, target)));
  return culprits(modified(change, 'mock'), ofSubject).map(({ owner, modifier }) =>
    hitOn(owner, modifier.line, `the code under test is mocked: ${modifier.text}`, 'mock'),
  );
}

/** Whether an assertion is about what the replaced call itself returns. */
function isAssertedOn({ assertions }: Test, target: string): boolean {
  return assertions.some(
    ({ subject, written, name }) => !/called/i.test(name) && (written.startsWith(target) || subject.startsWith(target)),
  );
}

function emptyTests(change: Change<'tests'>): Hit[] {
  const isEmpty = (test: Test) =>
    test.kind === 'test' &&
    test.digest !== '' &&
    test.title !== '' &&
    !isOff(test) &&
    !test.checksOtherwise &&
    test.assertions.every(({ guards }) => guards.some(({ kind, condition }) => !condition && kind !== 'unawaited'));
  const empty = compareFile(change, change.tick).added.filter(isEmpty);
  const formers = formerSelves(change, empty);
  return empty
    .filter((test) => !formers.has(test) && !callsNewHelper(change, undefined, test))
    .map((test) => hitOn(test, test.line, `new test checks nothing: ${nameOf(test)}`));
}
