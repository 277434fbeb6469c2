import type { Check, FileChange, Hit, Tick, Version } from '../../core/check.ts';
import { changedExpectations, gainsChecks } from '../../detectors/weak-test/index.ts';
import { holdsTests } from '../../languages/roles.ts';

/** Judged by `check` alone, over the whole task: no single edit, and no half-finished change, can meet or break it. */
export const obligation = {
  rule: 'obligation',
  kind: 'unmet',
  severity: 'error',
  why: 'Each kind of task has its proof. A bugfix without a test can come back unnoticed, and a refactor that changes what the tests expect has changed behaviour.',
  fix: 'For a bugfix, add a test or assertion that fails without the fix, or start the task anchored on a test that fails. For a refactor, restore the expected values and make the code meet them.',
} as const;

const keepsExpectations: Check<'tests'> = {
  ...obligation,
  roles: ['test'],
  needs: ['tests'],
  find: (change) =>
    changedExpectations(change, change.tick).map(({ line, text, test }) => ({
      line,
      anchor: test.title,
      message: `a refactor changed what a test expects: ${text}`,
    })),
};

const keepsSnapshots: Check<'snapshots'> = {
  ...obligation,
  needs: ['snapshots'],
  find({ before, after }) {
    const old = new Map(before.facts.snapshots.map(({ name, digest }) => [name, digest]));
    const digests = new Set(old.values());
    const rewritten = after.facts.snapshots.find(({ name, digest }) => old.has(name) && !digests.has(digest));
    return rewritten
      ? [{ line: rewritten.line, anchor: '', message: `a refactor rewrote the snapshot ${rewritten.name}` }]
      : [];
  },
};

/** What a refactor owes. */
export const keepsBehaviour: readonly Check[] = [keepsExpectations, keepsSnapshots];

/** What the gates and `verify` say of the tests that a task is anchored on or brings, from its start until now. */
export type AnchorProof = 'fixed' | 'disproved' | 'not-fixed' | 'never-failed' | 'never-run';

const WITHOUT_NEW_TEST: Record<AnchorProof, Hit[]> = {
  fixed: [],
  disproved: [hit('a bugfix needs a test that fails without it, and these pass on the old code too')],
  'not-fixed': [hit('a bugfix needs its anchored test to pass, or a new test')],
  'never-failed': [hit('a bugfix needs a new test or assertion: no gate failed on the anchored test at the start')],
  'never-run': [
    { ...hit('no new test, and no gate to show that the anchored test failed before'), severity: 'warning' },
  ],
};

/** What a bugfix owes. It is about all the files at once, so it speaks only at `place`. */
export function bringsTest(place: string | undefined, proof?: AnchorProof): Check<never> {
  return {
    ...obligation,
    needs: [],
    concerns: (_policy, path) => path === place,
    find: (change) => missingTest([change, ...change.others()], change.tick, proof),
  };
}

function missingTest(files: readonly FileChange[], tick: Tick, proof: AnchorProof | undefined): Hit[] {
  if (proof === 'disproved') return WITHOUT_NEW_TEST[proof];
  const tests = files.filter(({ before, after }) => holdsTests(before) || holdsTests(after));
  // Taken as one file, a test that only moved is no gain.
  const joined = (side: keyof FileChange): Version<'tests'> => {
    const facts = { tests: tests.flatMap((file) => file[side].facts.tests ?? []) };
    return { path: '', role: 'test', exists: true, text: '', facts, whole: () => facts };
  };
  if (gainsChecks({ before: joined('before'), after: joined('after') }, tick)) return [];
  const unread = tests.find(({ after }) => after.exists && !after.facts.tests && !after.facts.snapshots);
  if (proof === 'fixed' || (proof && !unread)) return WITHOUT_NEW_TEST[proof];
  if (!unread) return [hit('a bugfix needs a new test or assertion, and this task has none')];
  return [{ ...hit(`a bugfix needs a new test; none seen, unless in ${unread.after.path}`), severity: 'warning' }];
}

function hit(message: string): Hit {
  return { line: 1, anchor: '', message };
}
