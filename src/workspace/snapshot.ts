import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openCache } from './cache.ts';
import { MAX_FILE_BYTES, stampOf, statOf } from './files.ts';
import { dirtyPaths, git, records } from './git.ts';
import type { Repo } from './repo.ts';

/** What is in each file that git would keep. Committing changes nothing in it. */
export type Snapshot = ReadonlyMap<string, string>;

/** The files that differ from HEAD. A deleted one has an empty id. */
export async function dirtyFiles(repo: Repo): Promise<Snapshot> {
  const paths = await dirtyPaths(repo, openCache(repo));
  return new Map(paths.map((path) => [path, idOf(join(repo.root, path))]));
}

export async function takeSnapshot(repo: Repo, known?: Snapshot): Promise<Snapshot> {
  const [staged, dirty] = await Promise.all([git(repo, ['ls-files', '--stage', '-z']), known ?? dirtyFiles(repo)]);
  const snapshot = new Map(
    records(staged).map((entry) => [entry.slice(entry.indexOf('\t') + 1), entry.split(' ', 2)[1] ?? '']),
  );
  for (const [path, id] of dirty) {
    if (id) snapshot.set(path, id);
    else snapshot.delete(path);
  }
  return snapshot;
}

/** As git names a blob. */
function idOf(path: string): string {
  const stats = statOf(path);
  if (!stats?.isFile() || stats.size > MAX_FILE_BYTES) return stampOf(path);
  const bytes = readFileSync(path);
  return createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}

export function keyOf(...inputs: unknown[]): string {
  return createHash('sha1').update(JSON.stringify(inputs)).digest('hex');
}

export function keyOfSnapshot(snapshot: Snapshot): string {
  return keyOf([...snapshot].map((entry) => entry.join('\0')).sort());
}

export function pathsThatDiffer(one: Snapshot, other: Snapshot): string[] {
  return [...new Set([...one.keys(), ...other.keys()])].filter((path) => one.get(path) !== other.get(path));
}
