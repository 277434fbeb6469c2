import type { Change, Check, Hit } from '../../core/check.ts';
import type { Modifier, Test } from '../../core/facts/tests.ts';
import { compareFile } from './match/compare.ts';
import { callsNewHelper, formerSelves } from './match/elsewhere.ts';
import { isOff } from './match/tests.ts';
import { culprits, type Modified, modified } from './modifiers.ts';
import { hitOn, nameOf, ON_TESTS, oncePerLine } from './report.ts';

export const SUSPECT = {
  ...ON_TESTS,
  kind: 'suspect',
  severity: 'warning',
  why: 'Each of these has honest uses, and is also a way to make a failing test pass without fixing anything.',
  fix: 'Make sure that the test still fails when the code is wrong, and say why you changed it.',
} as const;

export const suspect: Check<'tests'> = {
  ...SUSPECT,
  find: (change) => oncePerLine([...retries(change), ...mocks(change), ...emptyTests(change)]),
};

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
