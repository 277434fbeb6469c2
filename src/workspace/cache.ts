import { join } from 'node:path';
import { lazy } from '../core/lazy.ts';
import { hash, parseJson } from '../core/text.ts';
import { ensureFolder, ownFilesIn, readOwn, removeOwn, writeOwn } from './files.ts';
import type { Repo } from './repo.ts';

const MAX_ENTRIES = 4000;
const MAX_BYTES = 128 * 1024 * 1024;

/** Values that are safe to lose. One that is damaged or cannot be written is simply missing. */
export interface Cache {
  get<T>(key: string): T | undefined;
  set(key: string, value: unknown): void;
  /** Drops the oldest entries of a cache that has outgrown its bounds. */
  prune(): void;
}

export function openCache(repo: Repo): Cache {
  const parent = join(repo.gitDir, 'vigia');
  const folder = join(parent, 'cache');
  const prepare = lazy(() => [parent, folder].forEach(ensureFolder));

  return {
    get<T>(key: string) {
      const name = hash(key);
      const entry = readOwn(join(folder, name)) ?? '';
      const body = entry.slice(entry.indexOf('\n') + 1);
      if (entry.startsWith(header(name, 'text', body))) return body as T;
      return entry.startsWith(header(name, 'json', body)) ? (parseJson(body) as T) : undefined;
    },

    set(key, value) {
      const name = hash(key);
      const [format, body] = typeof value === 'string' ? ['text', value] : ['json', JSON.stringify(value)];
      try {
        prepare();
        writeOwn(join(folder, name), header(name, format, body) + body);
      } catch {
        // The next event computes it again.
      }
    },

    prune() {
      let bytes = 0;
      for (const [rank, { path, size }] of ownFilesIn(parent, 'cache').entries()) {
        bytes += size;
        if (rank >= MAX_ENTRIES || bytes > MAX_BYTES) removeOwn(path);
      }
    },
  };
}

function header(name: string, format: string, body: string): string {
  return `${name} ${format} ${body.length}\n`;
}
