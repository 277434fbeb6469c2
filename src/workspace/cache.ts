import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { lazy } from '../core/lazy.ts';
import { hash } from '../core/text.ts';
import { ensureFolder, readOwn, removeOwn, statOf, writeOwn } from './files.ts';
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
  const folder = join(repo.gitDir, 'vigia', 'cache');
  const folders = [join(folder, '..'), folder];
  const prepare = lazy(() => folders.forEach(ensureFolder));

  return {
    get<T>(key: string) {
      const name = hash(key);
      const entry = readOwn(join(folder, name)) ?? '';
      const body = entry.slice(entry.indexOf('\n') + 1);
      try {
        if (entry.startsWith(header(name, 'text', body))) return body as T;
        return entry.startsWith(header(name, 'json', body)) ? (JSON.parse(body) as T) : undefined;
      } catch {
        return undefined;
      }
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
      const names = folders.every((path) => statOf(path)?.isDirectory()) ? readdirSync(folder) : [];
      if (names.length < MAX_ENTRIES / 16) return;
      const entries = names.map((name) => ({ path: join(folder, name), stats: statOf(join(folder, name)) }));
      entries.sort((a, b) => (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0));
      let bytes = 0;
      for (const [rank, { path, stats }] of entries.entries()) {
        bytes += stats?.size ?? 0;
        if (rank >= MAX_ENTRIES || bytes > MAX_BYTES) removeOwn(path);
      }
    },
  };
}

function header(name: string, format: string, body: string): string {
  return `${name} ${format} ${body.length}\n`;
}
