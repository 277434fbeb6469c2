// To delete one of two copies of a test loses nothing.
import type { Change } from '../../../core/check.ts';
import { overlap, surplus } from '../../../core/collections.ts';
import type { Test } from '../../../core/facts/tests.ts';
import type { ProjectFile } from '../../../core/project.ts';
import { calleeWords, wordsIn } from '../../../core/words.ts';
import { type LostTest, lossesOf } from '../match/losses.ts';
import { lookup, remembered } from '../match/matching.ts';
import { rowsOnlyIn } from '../match/rows.ts';
import { isOff, titleWords } from '../match/tests.ts';
import { plainWords, wordsOf } from '../match/words.ts';
import { hasAll, MOST, TELLING_WORDS } from '../thresholds.ts';

/** The tests of a file that has copies have them in a few files, which these many will find. */
const MAX_SOUGHT = 20;

const isRunning = (test: Test) => test.kind === 'test' && !isOff(test);
const isInSameSuite = (a: Test, b: Test) => a.path.join() === b.path.join();
const isCopy = (other: Test, test: Test) => other.digest === test.digest && rowsOnlyIn(test, other).length === 0;
const isTellingCopy = (other: Test, test: Test) => test.words.length >= TELLING_WORDS && isCopy(other, test);

const remainingTests = remembered(({ after, tick }: Change<'tests'>) =>
  lookup((after.whole().tests ?? []).filter(isRunning), ({ digest, title }) => [digest, title], tick),
);

export function hasCopyInSuite({ test }: LostTest, change: Change<'tests'>): boolean {
  return remainingTests(change)([test.digest]).some((other) => isInSameSuite(other, test) && isCopy(other, test));
}

/** A copy under other set-up, or a test of the same name and nearly the same body. */
export function hasCopyInFile({ test, successor }: LostTest, change: Change<'tests'>): boolean {
  const isNamesake = (other: Test) =>
    other.title === test.title && isInSameSuite(other, test) && overlap(wordsOf(other), wordsOf(test)) >= MOST;
  const others = successor ? [] : remainingTests(change)([test.digest, test.title]);
  return others.some((other) => isTellingCopy(other, test) || isNamesake(other));
}

export async function hasCopyInProject({ test }: LostTest, change: Change<'tests'>): Promise<boolean> {
  const isNamesake = (other: Test) => other.title === test.title && isCopy(other, test);
  return (await testsBeside(change)).some((other) => isTellingCopy(other, test) || isNamesake(other));
}

/** The tests of the files that have all of a lost test's words, and that run some of the same code. */
const testsBeside = remembered(async (change: Change<'tests'>): Promise<Test[]> => {
  const { before, after, project } = change;
  const lost = lossesOf(change)
    .tests.flatMap(({ test }) => (isRunning(test) ? test : []))
    .slice(0, MAX_SOUGHT);
  const longestWords = lost.flatMap(({ words }) => words.toSorted((a, b) => b.length - a.length).slice(0, 1));
  const mayHoldCopy = ({ path, role, text }: ProjectFile) => {
    change.tick();
    if (role !== 'test' || path === before.path || path === after.path) return false;
    const words = new Set(wordsIn(text));
    return lost.some((test) => hasAll(words, test.words)) && reachesSameCode(change, path);
  };
  const files = longestWords.length > 0 ? await project.filesWith(...new Set(longestWords)) : [];
  return files.filter(mayHoldCopy).flatMap(({ path }) => project.versionOf(path)?.facts.tests?.filter(isRunning) ?? []);
});

/** One suite may be copied to run against another implementation. */
function reachesSameCode({ after, project }: Change<'tests'>, other: string): boolean {
  const [own, theirs] = [after.exists ? project.reach(after.path) : 'everything', project.reach(other)];
  if (own === 'everything' || theirs === 'everything') return true;
  const code = [...own].filter((path) => path !== after.path);
  return code.length === 0 || code.some((path) => theirs.has(path));
}

/** Whether the test is named after a function of its own file, which went with it. */
export function testedOwnHelper({ test }: LostTest, change: Change<'tests'>): boolean {
  const [name = '', ...others] = new Set(test.assertions.map(({ subject }) => calleeWords(subject).join('.')));
  return others.length === 0 && removedHelpers(change).has(name) && hasAll(titleWords(test), plainWords(name));
}

const removedHelpers = remembered(({ before, after }: Change<'tests'>) => {
  const removed = surplus(before.facts.declarations ?? [], after.facts.declarations ?? [], ({ name }) => name);
  return new Set(after.exists ? removed.map(({ name }) => name) : []);
});
