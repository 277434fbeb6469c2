import type { Change, FileChange } from '../../core/check.ts';
import { lazy } from '../../core/lazy.ts';
import { baseName } from '../../core/text.ts';
import { wordsIn } from '../../core/words.ts';
import type { Comparison } from './compare.ts';
import { isRenamed } from './loosening.ts';
import { remembered } from './match.ts';
import { plainWords } from './pair-tests.ts';

const NOT_CODE = /\.(?:md|mdx|txt|rst|adoc|lock|sum|snap)$|lock\.(?:json|yaml)$|changes\.xml$/;
const COMMENT_LINE = /^[ \t]*(?:\/\/|\/?\*|#).*/gm;
/** Where a test file may name what it no longer uses. */
const MENTION = /^[ \t]*(?:import\s+(?:type )?\{[^}]*\}|import\b.*|(?:describe|it|test)\(['"`].*)/gm;
const DECLARATION =
  /\b(?:function\*?|class|interface|enum|record|type|def|func)\s+([\w$]+)|^(?:export\s+)?(?:const|let|var)\s+([\w$]+)|\b([\w$]+)(?:<[^<>\n]*>)?\([^()]{0,500}\)(?::[^{;\n]+| throws [\w, .]+)?\s*\{/gm;
/** A word that is unlikely to be in two files by chance. */
const DISTINCTIVE = /[a-z][A-Z]|\w_\w|^[A-Z]{3,}|^[A-Za-z]{7}/;

/** Whether the code that a lost check was about went with it. */
export type Fate = 'gone' | 'perhaps gone' | undefined;
export type FateOf = (names: Iterable<string>, title?: string) => Fate;

/** The name that a file shares with its tests. */
export function stemOf(path: string): string {
  return baseName(path)
    .replace(/\..*/, '')
    .replace(/^test_|_test$|(?:Tests?|IT)$/, '');
}

export function productionFiles(change: Change<'tests'>): FileChange[] {
  const isProduction = ({ before, after }: FileChange) =>
    before.role === 'source' && before.text !== after.text && !NOT_CODE.test(before.path);
  return change.others().filter(isProduction);
}

/** How often each word was in a text, and how often it is now. */
type Counts = Map<string, [number, number]>;

function count(sides: string[][]): Counts {
  const counts: Counts = new Map();
  sides.forEach((words, side) => {
    for (const word of words) {
      const both = counts.get(word) ?? [0, 0];
      both[side as 0 | 1]++;
      counts.set(word, both);
    }
  });
  return counts;
}

const census = remembered(({ before, after }: FileChange) => {
  const [old, now] = [before.text.replace(COMMENT_LINE, ''), after.text.replace(COMMENT_LINE, '')];
  return {
    stem: stemOf(before.path),
    code: count([wordsIn(old), wordsIn(now)]),
    prose: lazy(() => count([plainWords(before.text), plainWords(after.text)])),
    declared: lazy(() => new Set([...old.matchAll(DECLARATION)].map((match) => match[1] ?? match[2] ?? match[3]))),
  };
});

/** Whether production code now has fewer of any of these words. */
export function codeLostAny(change: Change<'tests'>, words: readonly string[]): boolean {
  return productionFiles(change).some((file) =>
    words.some((word) => {
      const [was, is] = census(file).code.get(word) ?? [0, 0];
      return word.length > 2 && is < was;
    }),
  );
}

/** Judges by the names that production code lost and the test file no longer uses. */
export function fates(change: Change<'tests'>, comparison: Comparison): FateOf {
  const files = productionFiles(change);
  if (files.length === 0) return () => undefined;
  const stem = stemOf(change.before.path);
  if (!change.after.exists && files.some(({ before, after }) => !after.exists && stemOf(before.path) === stem))
    return () => 'gone';
  const alive = livingNames(change, comparison);

  const fateOfName = (name: string, topics: ReadonlySet<string>): Fate => {
    let [was, is, isOwned] = [0, 0, false];
    for (const file of files) {
      const { code, declared, stem: own } = census(file);
      const [old, now] = code.get(name) ?? [0, 0];
      [was, is] = [was + old, is + now];
      isOwned ||= old > 0 && now === 0 && (own === stem || declared().has(name));
    }
    if (is >= was) return undefined;
    if (isOwned || (is === 0 && DISTINCTIVE.test(name))) return 'gone';
    return DISTINCTIVE.test(name) || topics.has(name) ? 'perhaps gone' : undefined;
  };

  return (names, title = '') => {
    const topics = new Set([stem, ...plainWords(title)].filter((word) => word.length > 3));
    const found = new Set<Fate>();
    for (const name of new Set(names)) {
      change.tick();
      if (name.length > 1 && !alive.has(name)) found.add(fateOfName(name, topics));
    }
    if (found.has('gone')) return 'gone';
    return found.has('perhaps gone') || files.some((file) => droppedTopic(file, topics)) ? 'perhaps gone' : undefined;
  };
}

/** What the file still uses, and what its assertions now check under a new name. */
function livingNames({ after }: Change<'tests'>, { kept }: Comparison): Set<string> {
  const renamed = kept.filter(
    ({ before, after }) => before.expected === after.expected && isRenamed(before.subject, after.subject),
  );
  return new Set([
    ...wordsIn(after.text.replace(COMMENT_LINE, '').replace(MENTION, '')),
    ...renamed.flatMap(({ before }) => wordsIn(before.subject)),
  ]);
}

/** Whether a file shrank and stopped speaking of what a title speaks of, as when a branch or a fix is taken out. */
function droppedTopic(file: FileChange, topics: ReadonlySet<string>): boolean {
  if (file.after.text.length >= file.before.text.length) return false;
  const counts = [...topics].flatMap((topic) => [census(file).prose().get(topic) ?? [0, 0]]);
  const fewer = counts.filter(([was = 0, is = 0]) => is < was);
  return fewer.length >= 3 || (fewer.length === 2 && fewer.some(([, is]) => is === 0));
}
