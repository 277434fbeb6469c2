import type { Change, FileChange, Tick, Version } from '../../../core/check.ts';
import { groupBy } from '../../../core/collections.ts';
import type { Assertion } from '../../../core/facts/tests.ts';
import { lazy } from '../../../core/lazy.ts';
import { baseName } from '../../../core/text.ts';
import { oneOf, wordsIn } from '../../../core/words.ts';
import { stemOf } from '../../../languages/roles.ts';
import type { MatchedAssertion } from '../match/assertions.ts';
import type { Comparison } from '../match/compare.ts';
import { isRenamed } from '../match/loosening.ts';
import { remembered } from '../match/matching.ts';
import { plainWords } from '../match/words.ts';
import { surveyed } from '../survey.ts';

const NOT_CODE = /\.(?:md|mdx|txt|rst|adoc|lock|sum|snap)$|lock\.(?:json|yaml)$|changes\.xml$/;
const COMMENT_LINE = /^[ \t]*(?:\/\/|\/?\*|#).*/gm;
/** Where a test file may name what it no longer uses. */
const MENTION = /^[ \t]*(?:import\s+(?:type )?\{[^}]*\}|import\b.*|(?:describe|it|test)\(['"`].*)/gm;
/** A word that is unlikely to be in two files by chance. */
const DISTINCTIVE = /[a-z][A-Z]|\w_\w|^[A-Z]{3,}|^[A-Za-z]{7}/;

const MANIFEST = oneOf('package.json pom.xml build.gradle build.gradle.kts pyproject.toml go.mod');
const MIN_TEXT = 7;

/** Whether the code that a lost check was about went with it. */
export type CodeRemoval = 'gone' | 'perhaps gone' | undefined;
export type RemovalOf = (names: Iterable<string>, assertions?: readonly Assertion[], title?: string) => CodeRemoval;

/** How often a word was in some files and how often it is now, those of them that had it, and those that lost it altogether. */
interface Usage {
  was: number;
  is: number;
  wasIn: FileChange[];
  goneFrom: FileChange[];
}

function isProduction({ before, after }: FileChange): boolean {
  return before.role === 'source' && before.text !== after.text && !NOT_CODE.test(before.path);
}

/** For the stem of each production file that changed, whether one of that stem was deleted. */
const modules = surveyed((files) => {
  const byStem = groupBy(files.filter(isProduction), ({ before }) => stemOf(before.path));
  return new Map([...byStem].map(([stem, group]) => [stem, group.some(({ after }) => !after.exists)]));
});

const deletedPackages = surveyed((files) =>
  files.flatMap(({ after: { path, exists } }) => {
    const name = baseName(path);
    return !exists && MANIFEST.test(name) && name !== path ? path.slice(0, -name.length) : [];
  }),
);

const codeUsages = surveyed((files, tick) =>
  census(files.filter(isProduction), ({ text }) => wordsIn(text.replace(COMMENT_LINE, '')), tick),
);

/** Of the files that shrank, comments included. */
const proseUsages = surveyed((files, tick) => {
  const shrunk = files.filter((file) => isProduction(file) && file.after.text.length < file.before.text.length);
  return census(shrunk, ({ text }) => plainWords(text), tick);
});

function census(files: readonly FileChange[], wordsOf: (side: Version) => string[], tick: Tick): Map<string, Usage> {
  const usages = new Map<string, Usage>();
  const usageOf = (word: string) => {
    const usage = usages.get(word) ?? { was: 0, is: 0, wasIn: [], goneFrom: [] };
    usages.set(word, usage);
    return usage;
  };
  for (const file of files) {
    tick();
    const [old, now] = [wordsOf(file.before), wordsOf(file.after)];
    for (const word of old) usageOf(word).was++;
    for (const word of now) usageOf(word).is++;
    const remaining = new Set(now);
    for (const word of new Set(old)) {
      usageOf(word).wasIn.push(file);
      if (!remaining.has(word)) usageOf(word).goneFrom.push(file);
    }
  }
  return usages;
}

const hasThinned = (usage: Usage | undefined): usage is Usage => usage !== undefined && usage.is < usage.was;

const declarationsIn = ({ facts }: Version) => facts.declarations?.map(({ name }) => name) ?? [];

const declaredIn = remembered(({ before }: FileChange) => new Set(declarationsIn(before)));

const declarations = surveyed((files, tick) => census(files.filter(isProduction), declarationsIn, tick));

/** Whether one of several functions of this name is gone. */
function lostOverload(change: Change, name: string): boolean {
  const usage = DISTINCTIVE.test(name) ? declarations(change).get(name) : undefined;
  return hasThinned(usage) && usage.is > 0;
}

export const isCodeChanged = (change: Change) => modules(change).size > 0;

/** Whether the change touches the test file's own module, or one that has any of these names. */
export function codeHasAny(change: Change, names: readonly string[]): boolean {
  const code = codeUsages(change);
  return modules(change).has(stemOf(change.after.path)) || names.some((name) => code.has(name));
}

/** Whether production code now has fewer of any of these words. */
export function codeLostAny(change: Change, words: readonly string[]): boolean {
  const code = codeUsages(change);
  return words.some((word) => word.length > 2 && hasThinned(code.get(word)));
}

/** Judges by the names that production code lost and the test file no longer uses. */
export function codeRemovals(change: Change<'tests'>, comparison: Comparison): RemovalOf {
  const stems = modules(change);
  if (stems.size === 0) return () => undefined;
  const stem = stemOf(change.before.path);
  if (
    !change.after.exists &&
    (stems.get(stem) || deletedPackages(change).some((folder) => change.before.path.startsWith(folder)))
  )
    return () => 'gone';
  const code = codeUsages(change);
  const prose = lazy(() => proseUsages(change));
  const alive = livingNames(change, comparison, code);

  const removalOfName = (name: string, topics: readonly string[]): CodeRemoval => {
    const usage = code.get(name);
    if (name.length < 2 || !hasThinned(usage)) return undefined;
    if (alive.has(name)) return lostOverload(change, name) ? 'perhaps gone' : undefined;
    const wasOwned = usage.goneFrom.some((file) => stemOf(file.before.path) === stem || declaredIn(file).has(name));
    if (wasOwned || (usage.is === 0 && DISTINCTIVE.test(name))) return 'gone';
    return DISTINCTIVE.test(name) || topics.includes(name) ? 'perhaps gone' : undefined;
  };

  // When a branch or a fix is taken out, the code stops speaking of what the title speaks of.
  const droppedTopic = (topics: readonly string[]) => {
    const thinned = topics.map((topic) => prose().get(topic)).filter(hasThinned);
    return thinned.length >= 3 || (thinned.length === 2 && thinned.some(({ goneFrom }) => goneFrom.length > 0));
  };

  // A message or a command may be all that a test and its code have in common.
  const removalOfText = ({ expected }: Assertion): CodeRemoval => {
    const text = expected.slice(1, -1);
    if (!expected.startsWith('"') || text.length < MIN_TEXT || change.after.text.includes(text)) return undefined;
    const holders = wordsIn(text).flatMap((word) => (hasThinned(code.get(word)) ? (code.get(word)?.wasIn ?? []) : []));
    const file = [...new Set(holders)].find(
      ({ before, after }) => before.text.includes(text) && !after.text.includes(text),
    );
    return file && (file.after.text.split('\n').length < file.before.text.split('\n').length ? 'gone' : 'perhaps gone');
  };

  return (names, assertions = [], title = '') => {
    change.tick();
    const topics = [...new Set([stem, ...plainWords(title)])].filter((word) => word.length > 3);
    const found = [...Array.from(names, (name) => removalOfName(name, topics)), ...assertions.map(removalOfText)];
    if (found.includes('gone')) return 'gone';
    return found.includes('perhaps gone') || (title && droppedTopic(topics)) ? 'perhaps gone' : undefined;
  };
}

/** What the file still uses, and what its assertions now check under a name that is new to the code. */
function livingNames({ after }: Change<'tests'>, { kept }: Comparison, code: Map<string, Usage>): Set<string> {
  const isRename = ({ before, after }: MatchedAssertion) =>
    before.expected === after.expected &&
    isRenamed(before.subject, after.subject) &&
    wordsIn(after.subject).some((word) => code.get(word)?.was === 0);
  const used = wordsIn(after.text.replace(COMMENT_LINE, '').replace(MENTION, ''));
  return new Set([...used, ...kept.filter(isRename).flatMap(({ before }) => wordsIn(before.subject))]);
}
