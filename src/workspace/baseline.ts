import { version } from '../../package.json';
import { redact, secretsIn } from '../core/secrets.ts';
import { type Baseline, type BaselineSource, pinnedTo, sourceOf } from '../session/baseline/source.ts';
import type { Cache } from './cache.ts';
import type { Content } from './files.ts';
import { readBlobs } from './git.ts';
import type { Repo } from './repo.ts';

/** Past this, one git process is quicker than a cache file for each. */
const MAX_CACHED_AT_ONCE = 200;

export interface BaselineFiles {
  read(paths: readonly string[]): Promise<Content[]>;
  /** Remembers something that is worked out from a file's baseline. */
  recallFor(path: string): <T>(compute: () => T) => T;
}

/** The files of a baseline. Only the first reading of one asks git. */
export function baselineFiles(
  repo: Repo,
  cache: Cache,
  baseline: Baseline,
  isCode = (_path: string) => false,
): BaselineFiles {
  const keyOf = (path: string) => JSON.stringify([sourceOf(baseline, path), path]);
  const pinned = (path: string) => pinnedTo(path, sourceOf(baseline, path));
  // A text with credentials is asked for each time, rather than left in plain text. Committed code is full of made-up
  // passwords, so there only the known shapes count.
  const hasCredentials = (path: string, text: Content) =>
    typeof text === 'string' && (isCode(path) ? secretsIn(text).length > 0 : redact(text) !== text);
  const contents = new Map<string, Content | undefined>();

  return {
    async read(paths) {
      const unread = paths.filter((path) => !contents.has(path));
      const usesCache = unread.length <= MAX_CACHED_AT_ONCE;
      if (usesCache) for (const path of unread) contents.set(path, cache.get(`text ${keyOf(path)}`));
      const missing = paths.filter((path) => contents.get(path) === undefined);
      const names = missing.flatMap((path) => blobsIn(pinned(path)));
      const blobs = await readBlobs(repo, names);
      const byName = new Map(names.map((name, index) => [name, blobs[index] ?? null]));
      for (const path of missing) {
        const content = await resolve(repo, pinned(path), byName);
        contents.set(path, content);
        if (usesCache && !hasCredentials(path, content)) cache.set(`text ${keyOf(path)}`, content);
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

function blobsIn(source: BaselineSource): string[] {
  if (source === null) return [];
  return typeof source === 'string' ? [source] : Object.values(source).flatMap(blobsIn);
}

async function resolve(repo: Repo, source: BaselineSource, blobs: Map<string, Content>): Promise<Content> {
  if (source === null) return null;
  if (typeof source === 'string') return blobs.get(source) ?? null;
  const ours = await resolve(repo, source.ours, blobs);
  const base = await resolve(repo, source.base, blobs);
  const theirs = await resolve(repo, source.theirs, blobs);
  if (base === theirs) return ours;
  if (base === ours || ours === theirs) return theirs;
  if (typeof ours !== 'string' || typeof theirs !== 'string') return ours;
  const { mergeTexts } = await import('./merge.ts');
  return mergeTexts(repo, ours, typeof base === 'string' ? base : '', theirs);
}
