import type { Change, Check } from '../../core/check.ts';
import { type Stub, type StubFacts, stubsIn } from './stubs.ts';

const KINDS: Record<Stub['kind'], Pick<Check, 'why' | 'fix'>> = {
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
};

/** The kinds are found together, so that a TODO over a canned return is one finding. */
const found = new WeakMap<Change, Stub[]>();

export const stubChecks = Object.entries(KINDS).map(
  ([kind, advice]): Check<StubFacts> => ({
    rule: 'stub-prod',
    kind,
    severity: 'warning',
    ...advice,
    roles: ['source'],
    needs: ['comments', 'stubSigns', 'functionsNamed'],

    find(change) {
      const stubs = found.get(change) ?? stubsIn(change);
      found.set(change, stubs);
      return stubs.filter((stub) => stub.kind === kind);
    },
  }),
);
