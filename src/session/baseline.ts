import { version } from '../../package.json';
import type { Folding } from '../engine/texts.ts';
import type { FileSource } from '../engine/whole-change.ts';
import type { Cache } from '../workspace/cache.ts';
import type { Content } from '../workspace/files.ts';
import { readBlobs } from '../workspace/git.ts';
import type { Repo } from '../workspace/repo.ts';

/** Where a file's baseline comes from: a commit (or `commit:path`), nowhere, or a three-way merge of such. */
export type Recipe = string | null | { ours: Recipe; base: Recipe; theirs: Recipe };

/** The files whose baseline is not HEAD's version, because HEAD holds work of the agent's. */
export type View = Map<string, Recipe>;

export interface Baseline {
  view: View;
  recipeOf(path: string): Recipe;
  read: FileSource;
  recallFor(path: string): Folding['recall'];
}

export function recipeIn(view: View, commit: Recipe | undefined, path: string): Recipe {
  return view.has(path) ? (view.get(path) ?? null) : (commit ?? null);
}

/** What a session compares files with. Only the first reading of a file asks git. */
export function openBaseline(repo: Repo, cache: Cache, commit: Recipe | undefined, view: View): Baseline {
  const recipeOf = (path: string) => recipeIn(view, commit, path);
  const keyOf = (path: string) => JSON.stringify([recipeOf(path), path]);

  return {
    view,
    recipeOf,

    async read(paths) {
      const contents = new Map(paths.map((path) => [path, cache.get<Content>(`text ${keyOf(path)}`)]));
      const missing = paths.filter((path) => contents.get(path) === undefined);
      const names = missing.flatMap((path) => blobsIn(pinnedTo(path, recipeOf(path))));
      const blobs = await readBlobs(repo, names);
      const byName = new Map(names.map((name, index) => [name, blobs[index] ?? null]));
      for (const path of missing) {
        const content = await cook(repo, pinnedTo(path, recipeOf(path)), (name) => byName.get(name) ?? null);
        contents.set(path, content);
        cache.set(`text ${keyOf(path)}`, content);
      }
      return paths.map((path) => contents.get(path) ?? null);
    },

    recallFor: (path) => (compute) => {
      const key = `outline ${version} ${keyOf(path)}`;
      const known = cache.get<ReturnType<typeof compute>>(key);
      if (known) return known;
      const outline = compute();
      cache.set(key, outline);
      return outline;
    },
  };
}

/** Spells out the path in each of a recipe's commits, so that it holds under any name that the file gets. */
export function pinnedTo(path: string, recipe: Recipe): Recipe {
  if (recipe === null) return null;
  if (typeof recipe === 'string') return recipe.includes(':') ? recipe : `${recipe}:${path}`;
  return {
    ours: pinnedTo(path, recipe.ours),
    base: pinnedTo(path, recipe.base),
    theirs: pinnedTo(path, recipe.theirs),
  };
}

function blobsIn(recipe: Recipe): string[] {
  if (recipe === null) return [];
  return typeof recipe === 'string' ? [recipe] : Object.values(recipe).flatMap(blobsIn);
}

async function cook(repo: Repo, recipe: Recipe, contentAt: (blob: string) => Content): Promise<Content> {
  if (recipe === null) return null;
  if (typeof recipe === 'string') return contentAt(recipe);
  const ours = await cook(repo, recipe.ours, contentAt);
  const base = await cook(repo, recipe.base, contentAt);
  const theirs = await cook(repo, recipe.theirs, contentAt);
  if (base === theirs) return ours;
  if (base === ours || ours === theirs) return theirs;
  if (typeof ours !== 'string' || typeof theirs !== 'string') return ours;
  const { mergeTexts } = await import('../workspace/merge.ts');
  return mergeTexts(repo, ours, typeof base === 'string' ? base : '', theirs);
}
