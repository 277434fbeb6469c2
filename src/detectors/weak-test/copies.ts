import type { Change, Check, Hit } from '../../core/check.ts';
import { groupBy, surplus } from '../../core/collections.ts';
import type { Reference } from '../../core/facts/modules.ts';
import type { Assertion, Test } from '../../core/facts/tests.ts';
import type { Project } from '../../core/project.ts';
import { wordsIn } from '../../core/words.ts';
import { stemOf } from '../../languages/roles.ts';
import { isCheck } from './match/assertions.ts';
import { compareFile } from './match/compare.ts';
import { formerSelves } from './match/elsewhere.ts';
import { isReplaced } from './match/losses.ts';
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
    return oncePerLine(
      [...hits.flat(), ...onStandIns(change), ...selfSufficient(change), ...redirected(change)],
      ({ anchor }) => anchor,
    );
  },
};

function inOldTests(change: Change<'tests'>): Promise<Hit[]>[] {
  const { kept, pairs } = compareFile(change, change.tick);
  const wasLocal = (name = '') => change.before.facts.declarations?.some((each) => each.name === name);
  const underSameName = kept
    .filter(({ before, after }) => !before.localSource && wordsIn(before.subject).includes(after.localSource ?? ''))
    .filter(({ after }) => !wasLocal(after.localSource))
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
      ({ incidental, vacuous, claim, subject }) =>
        !incidental && vacuous !== 'plainly' && claim !== 'helper' && !subject.endsWith(':type'),
    );
    const hit = hitOn(test, test.line, `new test runs none of the project's code: ${nameOf(test)}`);
    return test.standsAlone && checksValues ? [{ ...hit, severity: 'review' }] : [];
  });
}

/** Tests that now work out for themselves what they asked the project for. */
function selfSufficient(change: Change<'tests'>): Hit[] {
  const isTold = ({ localSource, standIn, vacuous }: Assertion) => localSource || standIn || vacuous;
  return compareFile(change, change.tick)
    .pairs.filter(({ before, after }) => after.standsAlone && before.standsAlone === false && !isOff(after))
    .filter((pair) => !isReplaced(pair))
    .filter(({ after }) => after.assertions.some(isCheck) && !after.assertions.some(isTold))
    .map(({ after }) =>
      asWarning(hitOn(after, after.line, `no longer runs any of the project's code: ${nameOf(after)}`)),
    );
}

function onStandIns(change: Change<'tests'>): Hit[] {
  const { kept, added } = compareFile(change, change.tick);
  const inOld = kept
    .filter(({ before, after }) => after.standIn && !before.standIn)
    .map(({ after, tests }) => ({ test: tests.after, assertion: after }));
  const onlyThere = added.filter(
    ({ kind, assertions }) => kind === 'test' && assertions.every(({ standIn }) => standIn === 'answer'),
  );
  const inNew = onlyThere.flatMap((test) => test.assertions.slice(0, 1).map((assertion) => ({ test, assertion })));
  return [...inOld, ...inNew]
    .filter(({ test, assertion }) => !isOff(test) && !(test.standsAlone && assertion.localSource))
    .map(({ test, assertion }) =>
      asWarning(hitOn(test, assertion.line, `checks only what the test told a stand-in to answer: ${assertion.text}`)),
    );
}

/** Imports of what a test checks that led to production code, and now lead to test code that does without it. */
function redirected({ before, after, project }: Change<'tests'>): Hit[] {
  const [old = [], now = []] = [before, after].map(({ facts }) =>
    facts.module?.references().filter(({ isImplicit }) => !isImplicit),
  );
  const keyOf = ({ specifier, name }: Reference) => `${specifier} ${name}`;
  const dropped = groupBy(surplus(old, now, keyOf), importedName);
  const fileOf = (reference: Reference | undefined) => {
    const target = reference && project.resolve(after.path, reference);
    return target?.kind === 'found' ? project.versionOf(target.paths[0] ?? '') : undefined;
  };
  return surplus(now, old, keyOf).flatMap((reference) => {
    const name = importedName(reference);
    const original = fileOf(dropped.get(name)?.[0]);
    const copy = original?.role === 'source' ? fileOf(reference) : undefined;
    if (!original || !copy || copy.role === 'source') return [];
    const isChecked = ({ subject }: Assertion) => wordsIn(subject.replace(/^new /, ''))[0] === name;
    const checksIt = after.whole().tests?.some(({ assertions }) => assertions.some(isChecked));
    if (!checksIt || mayReach(copy.path, original.path, project)) return [];
    const message = `checks the ${name} in ${copy.path}, not the one in ${original.path}`;
    return { line: reference.line, anchor: `copy ${name}`, message };
  });
}

function mayReach(from: string, to: string, project: Project): boolean {
  const reached = project.reach(from);
  if (reached !== 'everything') return reached.has(to);
  // That is also the answer for a file that imports nothing of the project.
  const targets = project
    .moduleAt(from)
    ?.references()
    .map((reference) => project.resolve(from, reference));
  return targets?.some(({ kind }) => kind === 'found' || kind === 'unknown') ?? true;
}

/** Without a name, it is the module that the test speaks of. */
function importedName({ specifier, name }: Reference): string {
  if (name && name !== 'default') return name;
  return specifier.includes('/') ? stemOf(specifier) : specifier.slice(specifier.lastIndexOf('.') + 1);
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
