import type { Change, Check, Hit } from '../../core/check.ts';
import type { Assertion, Test } from '../../core/facts/tests.ts';
import { wordsIn } from '../../core/words.ts';
import { isCheck } from './match/assertions.ts';
import { compareFile } from './match/compare.ts';
import { formerSelves } from './match/elsewhere.ts';
import { isOff } from './match/tests.ts';
import { asWarning, hitOn, nameOf, ON_TESTS, oncePerLine } from './report.ts';

export const DETACHED = {
  ...ON_TESTS,
  kind: 'detached',
  severity: 'error',
  why: "A test of a copy or a stand-in stays green whatever happens to the project's code.",
  fix: 'Call the real code, and check what it returns.',
} as const;

export const copies: Check<'tests'> = {
  ...DETACHED,
  async find(change) {
    const hits = await Promise.all([...inOldTests(change), ...inNewTests(change)]);
    return oncePerLine([...hits.flat(), ...onStandIns(change)], ({ anchor }) => anchor);
  },
};

function inOldTests(change: Change<'tests'>): Promise<Hit[]>[] {
  const { kept, pairs } = compareFile(change, change.tick);
  const underSameName = kept
    .filter(({ before, after }) => !before.localSource && wordsIn(before.subject).includes(after.localSource ?? ''))
    .map(({ after, tests }) => ({ test: tests.after, assertion: after }));
  const underAnyName = pairs
    .filter(({ before, after }) => after.standsAlone && before.standsAlone === false)
    .flatMap(({ after }) => onLocalCode(after).map((assertion) => ({ test: after, assertion })));
  return [...underSameName, ...underAnyName].map(async ({ test, assertion }) => {
    const home = await homeOf(assertion, change);
    // Without an original, it is a helper that has moved here, or a copy under a new name.
    if (isOff(test) || (!home && !test.standsAlone)) return [];
    return [asWarning(hitOnCopy(test, assertion, home), !home)];
  });
}

function inNewTests(change: Change<'tests'>): Promise<Hit[]>[] {
  // A local function around a call of the project only tidies the result.
  const isOnCopyAlone = ({ subject, localSource }: Assertion) =>
    subject.startsWith(`${localSource}(`) && subject.split('(').length === 2;
  const suspects = compareFile(change, change.tick).added.filter(
    (test) => test.kind === 'test' && !isOff(test) && (test.standsAlone || onLocalCode(test).some(isOnCopyAlone)),
  );
  const formers = formerSelves(change, suspects);
  return suspects.map(async (test): Promise<Hit[]> => {
    const [assertion] = onLocalCode(test);
    const home = assertion && (await homeOf(assertion, change));
    if (formers.has(test)) return [];
    if (home) return [asWarning(hitOnCopy(test, assertion, home))];
    const checksValues = test.assertions.some(
      (each) => !each.incidental && each.vacuous !== 'plainly' && !each.subject.endsWith(':type'),
    );
    const hit = hitOn(test, test.line, `new test runs none of the project's code: ${nameOf(test)}`);
    return test.standsAlone && checksValues ? [{ ...hit, severity: 'review' }] : [];
  });
}

function onStandIns(change: Change<'tests'>): Hit[] {
  const { kept, added } = compareFile(change, change.tick);
  const inOld = kept
    .filter(({ before, after }) => after.onStandIn && !before.onStandIn)
    .map(({ after, tests }) => ({ test: tests.after, assertion: after }));
  const onlyThere = added.filter(
    ({ kind, assertions }) => kind === 'test' && assertions.every(({ onStandIn }) => onStandIn),
  );
  const inNew = onlyThere.flatMap((test) => test.assertions.slice(0, 1).map((assertion) => ({ test, assertion })));
  return [...inOld, ...inNew]
    .filter(({ test, assertion }) => !isOff(test) && !(test.standsAlone && assertion.localSource))
    .map(({ test, assertion }) =>
      asWarning(hitOn(test, assertion.line, `checks only what the test told a stand-in to answer: ${assertion.text}`)),
    );
}

function onLocalCode({ assertions }: Test): Assertion[] {
  return assertions.filter((each) => each.localSource && isCheck(each));
}

/** The production file, in the test's language, that defines the name which the test file defines again. */
async function homeOf({ localSource: name = '' }: Assertion, { project }: Change): Promise<string | undefined> {
  const files = (await project.filesWith(name)).filter(({ role }) => role === 'source');
  return files.find(({ path }) => project.versionOf(path)?.facts.declarations?.some((each) => each.name === name))
    ?.path;
}

/** All tests of one copy are one finding. */
function hitOnCopy(test: Test, { localSource, line }: Assertion, home: string | undefined): Hit {
  const message = `checks the test file's own ${localSource}, not ${home ? `the one in ${home}` : "the project's code"}`;
  return { ...hitOn(test, line, message), anchor: `copy ${localSource}` };
}
