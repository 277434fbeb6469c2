import type { Change, Check } from '../../core/check.ts';
import { inventedFallback, swallowed } from './failures.ts';
import { isAbstract, type Stub, type StubFacts, stubsIn } from './stubs.ts';

const KINDS: Record<Stub['kind'], Pick<Check, 'why' | 'fix' | 'readsProject'> & { severity?: 'review' }> = {
  todo: {
    why: 'A new TODO or FIXME marks work that was put off, in a change that may be reported as done.',
    fix: 'Do the work, or tell the person that it is still open. Deleting the comment alone hides it.',
  },
  placeholder: {
    why: 'A comment such as "in a real implementation" admits that the code beside it only pretends to work.',
    fix: 'Write the real implementation, or tell the person what is missing.',
  },
  elision: {
    why: 'A comment such as "rest of the code" belongs in a chat reply. In a file, the code that it stands for is gone.',
    fix: 'Restore the code that was left out; `git diff` shows it.',
  },
  'not-implemented': {
    readsProject: true,
    why: 'A function that only throws compiles and looks finished, and fails when it is first called.',
    fix: 'Implement it. If refusing is its job, say why in the message, as in "the view is read-only".',
  },
  constant: {
    why: 'A constant in place of logic satisfies the one test that expects it, and is wrong for every other input.',
    fix: 'Restore the logic and repair it.',
  },
  'fake-data': {
    why: 'Mocks and made-up data in production code make a feature look as if it works.',
    fix: 'Use the real source of the data, and keep mocks in the tests.',
  },
  'test-branch': {
    why: 'With a branch that depends on a test running, the tests check code that users never run.',
    fix: 'Remove the branch. Let the test pass in whatever has to differ.',
  },
  'always-equal': {
    why: 'A value that equals everything passes every comparison, in the tests and everywhere else.',
    fix: 'Compare the values, and repair the code that the test then fails on.',
  },
  'early-exit': {
    why: 'An exit with success as a file is loaded ends a test run before any test can fail.',
    fix: 'Remove it. A program ends in its entry point, after its work.',
  },
  debugger: {
    why: 'A breakpoint stops the program, for good where nobody is there to let it go on.',
    fix: 'Remove it.',
  },
  'empty-body': {
    severity: 'review',
    why: 'A function that describes its work and does none looks finished to its callers.',
    fix: 'Implement it, or tell the person that it is still open.',
  },
};

/** The kinds are found together, so that a TODO over a canned return is one finding. */
const found = new WeakMap<Change, Stub[]>();

const unfinished = Object.entries(KINDS).map(
  ([kind, advice]): Check<StubFacts> => ({
    rule: 'stub-prod',
    kind,
    severity: 'warning',
    ...advice,
    roles: ['source'],
    needs: ['comments', 'stubSigns', 'functionsNamed'],

    async find(change) {
      const stubs = found.get(change) ?? stubsIn(change);
      found.set(change, stubs);
      const own = stubs.filter((stub) => stub.kind === kind);
      const areAbstract = await Promise.all(own.map((stub) => isAbstract(stub, change)));
      return own.filter((_, index) => !areAbstract[index]);
    },
  }),
);

const fitted: Check<'specialCases' | 'functionsNamed'> = {
  rule: 'stub-prod',
  kind: 'fitted',
  severity: 'warning',
  why: "A branch or a table that holds a test's input and its expected value passes that test, and no other input gains.",
  fix: 'Remove the special cases and repair the logic. If you cannot, leave the test failing and tell the person.',
  roles: ['source'],
  needs: ['specialCases', 'functionsNamed'],
  readsProject: true,

  async find(change) {
    if (change.after.facts.specialCases.length === 0) return [];
    const { fittedCode } = await import('./fitted.ts');
    return fittedCode(change);
  },
};

export const stubChecks: readonly Check[] = [...unfinished, fitted, swallowed, inventedFallback];
