import type { Change, FileChange } from '../../core/check.ts';
import { baseName } from '../../core/text.ts';
import { wordsIn } from '../../core/words.ts';
import type { Comparison } from './compare.ts';
import { remembered } from './match.ts';
import { assertionWords } from './stand-ins.ts';

const NOT_CODE = /\.(?:md|mdx|txt|rst|adoc|lock|sum|snap)$|lock\.(?:json|yaml)$|changes\.xml$/;
const COMMENT_LINE = /^\s*(?:\/\/|\/?\*|#).*/gm;
const MENTION = /^\s*(?:import\b|(?:describe|it|test)\(['"`]).*/gm;
const DECLARATION =
  /\b(?:function\*?|class|interface|enum|record|type|def|func)\s+([\w$]+)|^(?:export\s+)?(?:const|let|var)\s+([\w$]+)|([\w$]+)(?:<[^<>\n]*>)?\([^()]*\)(?::[^{;\n]+| throws [\w, .]+)?\s*\{/gm;
/** A word that is unlikely to be in two files by chance. */
const DISTINCTIVE = /[a-z][A-Z]|\w_\w|^[A-Z]{3,}|^[A-Za-z]{7}/;

export const stemOf = (path: string) =>
  baseName(path)
    .replace(/\..*/, '')
    .replace(/^test_|_test$|(?:Tests?|IT)$/, '');

/** How often a production file's code had each word, and has it now. */
const census = remembered(({ before, after }: FileChange) => {
  const [old, now] = [before, after].map(({ text }) => text.replace(COMMENT_LINE, '')) as [string, string];
  const counts = new Map<string, [number, number]>();
  [old, now].forEach((code, side) => {
    for (const word of wordsIn(code)) {
      const count = counts.get(word) ?? [0, 0];
      count[side as 0 | 1]++;
      counts.set(word, count);
    }
  });
  const declared = new Set([...old.matchAll(DECLARATION)].map((match) => match[1] ?? match[2] ?? match[3]));
  return { counts, declared };
});

export function productionFiles(change: Change<'tests'> | Change<'snapshots'>): FileChange[] {
  return change
    .others()
    .filter(
      ({ before, after }) => before.role === 'source' && before.text !== after.text && !NOT_CODE.test(before.path),
    );
}

/** Whether the code that a lost check was about went with it: `surely`, `perhaps`, or not. */
export type Gone = (words: Iterable<string>) => 'surely' | 'perhaps' | undefined;

export function goneCode(change: Change<'tests'>, { kept }: Comparison): Gone {
  const files = productionFiles(change);
  if (files.length === 0) return () => undefined;
  const stem = stemOf(change.before.path);
  const isOrphan =
    !change.after.exists && files.some(({ before, after }) => !after.exists && stemOf(before.path) === stem);
  // What other assertions went on checking under a new name was renamed, not removed.
  const alive = new Set([
    ...wordsIn(change.after.text.replace(COMMENT_LINE, '').replace(MENTION, '')),
    ...kept.flatMap(({ before, after, tests }) =>
      tests.before.assertions.length === tests.after.assertions.length && before.expected === after.expected
        ? [...assertionWords(before)]
        : [],
    ),
  ]);
  const fates = new Map<string, ReturnType<Gone>>();

  const fateOf = (word: string): ReturnType<Gone> => {
    let [was, is, isOwned] = [0, 0, false];
    for (const file of files) {
      const { counts, declared } = census(file);
      const [old, now] = counts.get(word) ?? [0, 0];
      [was, is] = [was + old, is + now];
      isOwned ||= old > 0 && now === 0 && (declared.has(word) || stemOf(file.before.path) === stem);
    }
    if (is >= was || !(isOwned || DISTINCTIVE.test(word))) return undefined;
    return is === 0 || isOwned ? 'surely' : 'perhaps';
  };

  return (words) => {
    if (isOrphan) return 'surely';
    change.tick();
    const found = [...words]
      .filter((word) => !alive.has(word) && word.length > 1)
      .map((word) => {
        if (!fates.has(word)) fates.set(word, fateOf(word));
        return fates.get(word);
      });
    return found.includes('surely') ? 'surely' : found.find(Boolean);
  };
}
