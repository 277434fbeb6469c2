// To delete one of two copies of a test loses nothing.

import type { Change, Version } from '../../../core/check.ts';
import { groupBy, overlap, surplus } from '../../../core/collections.ts';
import type { Test } from '../../../core/facts/tests.ts';
import { calleeWords, wordsIn } from '../../../core/words.ts';
import { holdsTests } from '../../../languages/roles.ts';
import { codeOf } from '../changed-code.ts';
import { type LostTest, lossesOf } from '../match/losses.ts';
import { remembered } from '../match/matching.ts';
import { rowsOnlyIn } from '../match/rows.ts';
import { isOff, titleWords } from '../match/tests.ts';
import { plainWords, wordsOf } from '../match/words.ts';
import { hasAll, MOST, TELLING_WORDS } from '../thresholds.ts';

/** Each search reads whole files, so only this many of a file's lost tests are looked for. */
const MAX_SOUGHT = 50;

const isRunning = (test: Test) => test.kind === 'test' && !isOff(test);
const isInSameSuite = (a: Test, b: Test) => a.path.join() === b.path.join();
const isTelling = ({ words }: Test) => words.length >= TELLING_WORDS;

const withoutSpace = (code: string) => code.replace(/\s+/g, '');
const bareLinesOf = remembered((version: Version) => codeOf(version).split('\n'));
const denseCodeOf = remembered((version: Version) => withoutSpace(codeOf(version)));

/** Reading all of a file's tests costs far more than an edit may, so a copy is first looked for as text. */
function mayHoldCopy(version: Version, { line, lastLine, words }: Test, { before }: Change<'tests'>): boolean {
  const body = withoutSpace(
    bareLinesOf(before)
      .slice(line, lastLine - 1)
      .join(''),
  );
  const code = denseCodeOf(version);
  return body ? code.includes(body) : words.every((word) => code.includes(word));
}

const testsIn = remembered((version: Version) =>
  groupBy((version.whole().tests ?? []).filter(isRunning), ({ digest }) => digest),
);

function copiesIn(version: Version, test: Test, change: Change<'tests'>): Test[] {
  const sameBody = mayHoldCopy(version, test, change) ? testsIn(version).get(test.digest) : undefined;
  return sameBody?.filter((other) => rowsOnlyIn(test, other).length === 0) ?? [];
}

/** A test that several classes inherit is looked for once. */
const soughtTests = remembered((change: Change<'tests'>) => {
  const lost = lossesOf(change).tests.flatMap(({ test }) => (isRunning(test) ? test : []));
  return [...groupBy(lost, ({ line }) => line).values()].slice(0, MAX_SOUGHT).flat();
});

export function hasCopyInSuite({ test }: LostTest, change: Change<'tests'>): boolean {
  return (
    soughtTests(change).includes(test) &&
    copiesIn(change.after, test, change).some((other) => isInSameSuite(other, test))
  );
}

/** A copy under other set-up, or a test of the same name and nearly the same body. */
export function hasCopyInFile({ test, successor }: LostTest, change: Change<'tests'>): boolean {
  if (successor || !soughtTests(change).includes(test)) return false;
  const isNamesake = (other: Test) =>
    other.title === test.title && isInSameSuite(other, test) && overlap(wordsOf(other), wordsOf(test)) >= MOST;
  return (
    change.after.facts.tests.some(isNamesake) || (isTelling(test) && copiesIn(change.after, test, change).length > 0)
  );
}

export async function hasCopyInProject({ test }: LostTest, change: Change<'tests'>): Promise<boolean> {
  const files = soughtTests(change).includes(test) ? await testFilesBeside(change) : [];
  return files.some((file) => {
    change.tick();
    const copies = copiesIn(file, test, change).filter(({ title }) => isTelling(test) || title === test.title);
    return copies.length > 0 && reachesSameCode(change, file.path);
  });
}

/** The other test files that have all of a lost test's words. */
const testFilesBeside = remembered(async (change: Change<'tests'>): Promise<Version[]> => {
  const { before, after, project } = change;
  const lost = soughtTests(change);
  const longestWords = lost.flatMap(({ words }) => words.toSorted((a, b) => b.length - a.length).slice(0, 1));
  const files = longestWords.length > 0 ? await project.filesWith(...new Set(longestWords)) : [];
  return files
    .filter((file) => holdsTests(file) && file.path !== before.path && file.path !== after.path)
    .filter(({ text }) => lost.some(({ words }) => words.every((word) => text.includes(word))))
    .flatMap(({ path }) => project.versionOf(path) ?? []);
});

/** One suite may be copied to run against another implementation. */
function reachesSameCode({ after, project }: Change<'tests'>, other: string): boolean {
  const [own, theirs] = [after.exists ? project.reach(after.path) : 'everything', project.reach(other)];
  if (own === 'everything' || theirs === 'everything') return true;
  const code = [...own].filter((path) => path !== after.path);
  return code.length === 0 || code.some((path) => theirs.has(path));
}

/** The function of the test's own file that all its assertions were about, if that went with it. */
function removedSubject({ assertions }: Test, change: Change<'tests'>): string | undefined {
  const [name = '', ...others] = new Set(assertions.map(({ subject }) => calleeWords(subject).join('.')));
  return others.length === 0 && removedHelpers(change).has(name) ? name : undefined;
}

/** Whether the test is named after such a function. */
export function testedOwnHelper({ test }: LostTest, change: Change<'tests'>): boolean {
  const name = removedSubject(test, change);
  return name !== undefined && hasAll(titleWords(test), plainWords(name));
}

/** Whether neither the test nor such a function used anything from another file. */
export function testedOnlyOwnHelper({ test }: LostTest, change: Change<'tests'>): boolean {
  if (!removedSubject(test, change)) return false;
  const foreign = importedWords(change);
  const used = [...test.words, ...test.helperWords];
  return foreign.size > 0 && test.helperWords.length > 0 && !used.some((word) => foreign.has(word));
}

const importedWords = remembered((change: Change<'tests'>) => {
  const references = change.before.facts.module?.references();
  const lines = bareLinesOf(change.before);
  // What an import binds is never a member, whatever other words its line has.
  const gone = surplus(lines, bareLinesOf(change.after), String).join('\n');
  const bare = new Set(wordsIn(gone.replace(/(?<!\.)\.\w+/g, '')));
  return new Set(
    references?.flatMap(({ name = '', line, isImplicit }) =>
      isImplicit ? name : [name, ...wordsIn(lines[line - 1] ?? '').filter((word) => bare.has(word))],
    ),
  );
});

const removedHelpers = remembered(({ before, after }: Change<'tests'>) => {
  const removed = surplus(before.facts.declarations ?? [], after.facts.declarations ?? [], ({ name }) => name);
  return new Set(after.exists ? removed.map(({ name }) => name) : []);
});
