import { groupBy } from '../../../core/collections.ts';
import { lazy } from '../../../core/lazy.ts';
import { isMarkedGenerated } from '../../../core/roles.ts';
import { type Keywords, keywordsOf } from '../asked/words.ts';
import { declaredIn } from './declarations.ts';
import { type Hunk, hunksOf } from './hunks.ts';

/** Null stands for no file. */
export interface FileEdit {
  path: string;
  before: string | null;
  after: string | null;
}

export interface FileDiff extends FileEdit {
  hunks: Hunk[];
  /** The keywords of its changed lines, and of the declarations that they are in. */
  keywords(): Keywords;
  /** The names of those declarations. */
  declares(): string[];
  /** The keywords of the whole file, as it was. */
  keywordsBefore(): Keywords;
}

/** One change a file. A file has several edits if someone else wrote to it in between. */
export function diffsOf(edits: readonly FileEdit[]): FileDiff[] {
  return [...groupBy(edits, ({ path }) => path)].flatMap(([path, steps]) => {
    const [before, after] = [steps[0]?.before ?? null, steps.at(-1)?.after ?? null];
    // Resolving a conflict brings in another branch's work, whatever the prompt was.
    if (isMarkedGenerated(path, before ?? after ?? '') || before?.includes('\n<<<<<<< ')) return [];
    const hunks = steps.flatMap((step) => hunksOf(step.before ?? '', step.after ?? ''));
    if (isReformatted(hunks)) return [];
    const keywords = lazy(() => keywordsOf(hunks.map(textOf).join('\n')));
    const declares = lazy(() =>
      hunks.flatMap((hunk) => declaredIn(hunk) ?? []).filter((name) => keywordsOf(name).size > 0),
    );
    return { path, before, after, hunks, keywords, declares, keywordsBefore: lazy(() => keywordsOf(before ?? '')) };
  });
}

function textOf({ scopes, removed, added }: Hunk): string {
  return [...scopes, ...removed, ...added].join('\n');
}

/** Whether only what a formatter decides has changed: spaces, quotes and separators. */
export function isReformatted(hunks: readonly Hunk[]): boolean {
  const bare = (side: 'removed' | 'added') =>
    hunks
      .flatMap((hunk) => hunk[side])
      .join('')
      .replace(/[\s'"`,;()]+/g, '');
  return bare('removed') === bare('added');
}
