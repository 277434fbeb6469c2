// A check that went with the code that it checked is no loss.
import type { Change, FileChange, Version } from '../../../core/check.ts';
import type { Assertion, Test } from '../../../core/facts/tests.ts';
import { baseName } from '../../../core/text.ts';
import { literalsIn, wordsIn } from '../../../core/words.ts';
import { hasTestName, stemOf } from '../../../languages/roles.ts';
import { codeOf, isCodeChanged, linesOf, productionFiles, reaches } from '../changed-code.ts';
import type { MatchedAssertion } from '../match/assertions.ts';
import { compareChange } from '../match/elsewhere.ts';
import { remembered } from '../match/matching.ts';
import { isRenamed } from '../match/strength.ts';
import { assertionWords, isDistinctive, namesIn, textsIn, union } from '../match/words.ts';
import { surveyed } from '../survey.ts';
import { BRANCH_LINES, hasAll, TELLING_CHARACTERS } from '../thresholds.ts';

/** How often production code had a word and has it now, the files that had it, and those that lost it altogether. */
interface Usage {
  was: number;
  is: number;
  wasIn: FileChange[];
  goneFrom: FileChange[];
}

const usagesIn = remembered((files: readonly FileChange[]) => {
  const usages = new Map<string, Usage>();
  const usageOf = (word: string) => {
    const usage = usages.get(word) ?? { was: 0, is: 0, wasIn: [], goneFrom: [] };
    usages.set(word, usage);
    return usage;
  };
  for (const file of files) {
    const [old, now] = [wordsIn(codeOf(file.before)), wordsIn(codeOf(file.after))];
    for (const word of old) usageOf(word).was++;
    for (const word of now) usageOf(word).is++;
    const remaining = new Set(now);
    for (const word of new Set(old)) {
      usageOf(word).wasIn.push(file);
      if (!remaining.has(word)) usageOf(word).goneFrom.push(file);
    }
  }
  return usages;
});

/** The usage of a word of which production code now has fewer. */
function thinned(change: Change, word: string): Usage | undefined {
  const usage = word.length > 1 ? usagesIn(productionFiles(change)).get(word) : undefined;
  return usage && usage.is < usage.was ? usage : undefined;
}

export const codeLostAny = (change: Change, words: readonly string[]) => words.some((word) => thinned(change, word));

const declaredIn = remembered(({ facts }: Version) => new Set(facts.declarations?.map(({ name }) => name)));

/** An example or a helper may have tests of its own. */
const isTestable = ({ role, path }: Version) => role === 'source' || (role === 'support' && !hasTestName(path));

const deletions = surveyed((files) => {
  const deleted = files.filter(({ after }) => !after.exists);
  const manifests = deleted.filter(({ before }) => 'dependencies' in before.facts && before.path.includes('/'));
  return {
    stems: new Set(deleted.flatMap(({ before }) => (isTestable(before) ? stemOf(before.path) : []))),
    packages: manifests.map(({ before: { path } }) => path.slice(0, -baseName(path).length)),
  };
});

/** Whether the test file was deleted with the file that it is named after, or with its whole package. */
export function wentWithModule(change: Change): boolean {
  if (change.after.exists) return false;
  const { stems, packages } = deletions(change);
  return stems.has(stemOf(change.before.path)) || packages.some((folder) => change.before.path.startsWith(folder));
}

/** Whether one of these names has left the code that owned it, and the test file too. */
export function isNameGone(names: Iterable<string>, change: Change<'tests'>): boolean {
  const stem = stemOf(change.before.path);
  return [...names].some((name) => {
    const usage = thinned(change, name);
    const isOwner = ({ before }: FileChange) => stemOf(before.path) === stem || declaredIn(before).has(name);
    const isGone = usage?.goneFrom.some(isOwner) || (usage?.is === 0 && isDistinctive(name));
    return isGone && !newNames(change).has(name.toLowerCase()) && !isStillTested(name, change);
  });
}

/** In lower case, since a name that changed only its case was renamed, or hidden. */
const newNames = remembered((change: Change) => {
  const usages = [...usagesIn(productionFiles(change))];
  return new Set(usages.flatMap(([word, { was, is }]) => (is > was ? word.toLowerCase() : [])));
});

/** Whether the code has fewer of one of these names, which the test file no longer uses. */
export function isNameRarer(names: Iterable<string>, change: Change<'tests'>): boolean {
  return [...names].some(
    (name) =>
      isDistinctive(name) && thinned(change, name) && !remainingWords(change).has(name) && !renamed(change).has(name),
  );
}

const remainingWords = remembered(({ after }: Change) => new Set(wordsIn(codeOf(after))));

/** An import or a title may outlive the name. */
function isStillTested(name: string, change: Change<'tests'>): boolean {
  const uses = (test: Test) => namesIn(test).has(name) || test.helperWords.includes(name);
  return (
    renamed(change).has(name) || (remainingWords(change).has(name) && (change.after.whole().tests ?? []).some(uses))
  );
}

/** The words of what the file's assertions now check under a name that is new to the code. */
const renamed = remembered((change: Change<'tests'>) => {
  const usages = usagesIn(productionFiles(change));
  const isRename = ({ before, after }: MatchedAssertion) =>
    before.expected === after.expected &&
    isRenamed(before.subject, after.subject) &&
    wordsIn(after.subject).some((word) => usages.get(word)?.was === 0);
  return union(
    compareChange(change)
      .kept.filter(isRename)
      .map(({ before }) => wordsIn(before.subject)),
  );
});

/** A message, a command or a route may be all that a test and its code have in common. */
export function isTextGone({ subject, expected }: Assertion, change: Change<'tests'>): boolean {
  return textsIn(`${subject} ${expected}`).some((text) => {
    if (text.length < TELLING_CHARACTERS) return false;
    const holders = new Set(wordsIn(text).flatMap((word) => thinned(change, word)?.wasIn ?? []));
    const isGoneFrom = ({ before, after }: FileChange) => hasText(before, text) && !hasText(after, text);
    return [...holders].some((file) => linesLost(file) > 0 && isGoneFrom(file)) && !hasText(change.after, text);
  });
}

/** Other than as the end of a longer name or path. */
function hasText(version: Version, text: string): boolean {
  const pieces = codeOf(version).split(text);
  return pieces.slice(0, -1).some((piece) => !/\w/.test(piece.at(-1) ?? ''));
}

const linesLost = remembered(({ before, after }: FileChange) => linesOf(before).length - linesOf(after).length);

/** Whether the code that the test reaches is shorter than it was, as it is when a branch or a fix is taken out. */
export const hasCodeShrunk = remembered((change: Change): boolean => {
  const files = productionFiles(change);
  const total = (some: readonly FileChange[]) => some.reduce((sum, file) => sum + linesLost(file), 0);
  const mayHave = total(files.filter((file) => linesLost(file) > 0)) >= BRANCH_LINES;
  return mayHave && total(files.filter((file) => reaches(change, file))) >= BRANCH_LINES;
});

/** The names that a test has to do with, and those that it only reaches through its titles and helpers. */
export function namesAround(test: Test): string[] {
  return [...namesIn(test), ...wordsIn([...test.path, test.title].join()), ...test.helperWords];
}

export function droppedWords({ before, after }: MatchedAssertion): string[] {
  const said = before.claim === 'helper' ? assertionWords(before) : wordsIn(before.expected);
  return [...said].filter((word) => !assertionWords(after).has(word));
}

/** Whether a text that is now expected is new to the code too, though no import may lead there. */
export function isNewInCode({ after: { expected } }: MatchedAssertion, change: Change): boolean {
  const gains = (text: string) => (file: FileChange) => hasText(file.after, text) && !hasText(file.before, text);
  return textsIn(expected).some((text) => {
    change.tick();
    return text.length >= TELLING_CHARACTERS && productionFiles(change).some(gains(text));
  });
}

export function looksForNewText({ before, after }: MatchedAssertion, change: Change): boolean {
  return after.claim === 'part' && !hasAll(assertionWords(before), literalsIn(after.expected)) && isCodeChanged(change);
}

/** A class of error that is new to the code tells as much as the message did. */
export function asksForNewType({ after: { claim, expected } }: MatchedAssertion, change: Change): boolean {
  return claim === 'kind' && usagesIn(productionFiles(change)).get(wordsIn(expected).at(-1) ?? '')?.was === 0;
}
