import { groupBy } from '../../core/collections.ts';
import { lazy } from '../../core/lazy.ts';
import { isMarkedGenerated } from '../../core/roles.ts';
import { declaredIn } from './declarations.ts';
import { type Hunk, hunksOf } from './hunks.ts';
import { type Terms, termsOf } from './words.ts';

/** Null stands for no file. */
export interface Revision {
  path: string;
  before: string | null;
  after: string | null;
}

export interface Change extends Revision {
  hunks: Hunk[];
  /** The terms of its changed lines, and of the declarations that they are in. */
  terms(): Terms;
  /** The names of those declarations. */
  declares(): string[];
  /** The terms of the whole file, as it was. */
  termsBefore(): Terms;
}

/** One change a file. A file has several revisions if someone else wrote to it in between. */
export function changesIn(revisions: readonly Revision[]): Change[] {
  return [...groupBy(revisions, ({ path }) => path)].flatMap(([path, steps]) => {
    const [before, after] = [steps[0]?.before ?? null, steps.at(-1)?.after ?? null];
    // Resolving a conflict brings in another branch's work, whatever the prompt was.
    if (isMarkedGenerated(path, before ?? after ?? '') || before?.includes('\n<<<<<<< ')) return [];
    const hunks = steps.flatMap((step) => hunksOf(step.before ?? '', step.after ?? ''));
    if (isReformatted(hunks)) return [];
    const terms = lazy(() => termsOf(hunks.map(textOf).join('\n')));
    const declares = lazy(() =>
      hunks.flatMap((hunk) => declaredIn(hunk) ?? []).filter((name) => termsOf(name).size > 0),
    );
    return { path, before, after, hunks, terms, declares, termsBefore: lazy(() => termsOf(before ?? '')) };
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
