import { closeSync, constants, openSync, readdirSync, renameSync, rmSync, writeSync } from 'node:fs';
import { hash } from '../../core/text.ts';
import { today } from '../../workspace/clock.ts';
import { ensureFolder, readContent, readOwn, stampOf, statOf, writeOwn } from '../../workspace/files.ts';
import type { Repo } from '../../workspace/repo.ts';

// A session's journal is a row of files named `<session>.<day>.<part>.jsonl`, so that old ones can simply be deleted.

export const KEEP_DAYS = 14;
/** The person's own words, which no bound touches. */
export const TAGS = 'tags.jsonl';
const MAX_PART_BYTES = 8 * 2 ** 20;
const MAX_TOTAL_BYTES = 64 * 2 ** 20;
const APPEND = constants.O_WRONLY | constants.O_APPEND | constants.O_CREAT | constants.O_NOFOLLOW;

export function folderOf(repo: Repo): string {
  return `${repo.commonDir}/vigia/observer`;
}

/** A session's id comes from the client, and may be anything. */
export function keyOf(session: string): string {
  return hash(session);
}

export function record(repo: Repo, session: string, entries: readonly object[]): void {
  const part = `${folderOf(repo)}/${keyOf(session)}.${today()}`;
  const path = `${part}.open.jsonl`;
  const size = statOf(path)?.size;
  if (size && size > MAX_PART_BYTES) renameSync(path, `${part}.${Date.now()}.jsonl`);
  append(repo, path, entries);
  if (size === undefined || size > MAX_PART_BYTES) prune(repo);
}

/** Starts on a line of its own, so that a write that was cut short does not take the next one with it. */
export function append(repo: Repo, path: string, records: readonly object[]): void {
  makeFolder(repo);
  if (statOf(path)?.isFile() === false) rmSync(path, { recursive: true });
  const file = openSync(path, APPEND, 0o600);
  try {
    for (const item of records) writeSync(file, `\n${JSON.stringify(item)}\n`);
  } finally {
    closeSync(file);
  }
}

/** Keeps the spec as it stands, once for each version and day: a later edit must not rewrite what it said. */
export function copySpec(repo: Repo, path: string): { path: string; copy: string } | undefined {
  const stamp = stampOf(`${repo.root}/${path}`);
  if (!stamp) return undefined;
  const copy = `${hash(stamp)}.${today()}.spec`;
  if (!statOf(`${folderOf(repo)}/${copy}`)) {
    const text = readContent(`${repo.root}/${path}`);
    if (typeof text !== 'string') return undefined;
    makeFolder(repo);
    writeOwn(`${folderOf(repo)}/${copy}`, text);
  }
  return { path, copy };
}

function makeFolder(repo: Repo): void {
  ensureFolder(`${repo.commonDir}/vigia`);
  ensureFolder(folderOf(repo));
}

/** The records of a file of JSON lines, with `undefined` for each line that is not one. */
export function recordsIn<T>(text: string | undefined, isRecord: (value: unknown) => value is T): (T | undefined)[] {
  const lines = text?.split('\n').filter(Boolean) ?? [];
  return lines.map((line) => {
    try {
      const value: unknown = JSON.parse(line);
      return isRecord(value) ? value : undefined;
    } catch {
      return undefined;
    }
  });
}

export function readStored(repo: Repo, name: string): string | undefined {
  return readOwn(`${folderOf(repo)}/${name}`);
}

/** Every file in the folder, by name. A link in the folder's place leads to nothing of ours. */
export function storedNames(repo: Repo): string[] {
  const isOurs = [`${repo.commonDir}/vigia`, folderOf(repo)].every((path) => statOf(path)?.isDirectory());
  return isOurs ? readdirSync(folderOf(repo)).sort() : [];
}

/** The files of a session's journal, in the order of writing. */
export function partsOf(repo: Repo, key: string): string[] {
  return storedNames(repo).filter((name) => name.startsWith(key) && name.endsWith('.jsonl'));
}

/** The sessions on record, the one that was last active first. */
export function sessionKeys(repo: Repo): string[] {
  const parts = newestFirst(repo).filter(({ name }) => name.endsWith('.jsonl'));
  return [...new Set(parts.map(({ name }) => name.slice(0, name.indexOf('.'))))];
}

export function prune(repo: Repo): void {
  const oldest = Date.now() - KEEP_DAYS * 86_400_000;
  // Room is left for the part that is still growing.
  let room = MAX_TOTAL_BYTES - MAX_PART_BYTES;
  for (const { name, size, time } of newestFirst(repo)) {
    room -= size;
    if (room < 0 || time < oldest) rmSync(`${folderOf(repo)}/${name}`, { force: true, recursive: true });
  }
}

function newestFirst(repo: Repo): { name: string; size: number; time: number }[] {
  const files = storedNames(repo).flatMap((name) => {
    const stats = name !== TAGS && statOf(`${folderOf(repo)}/${name}`);
    return stats ? { name, size: stats.size, time: stats.mtimeMs } : [];
  });
  return files.sort((a, b) => b.time - a.time);
}

/** The session that was last active, among those that were asked something: a new window is not yet a session. */
export function latestKey(repo: Repo): string | undefined {
  // A small journal may hold only what was found at the start; a large one is not worth reading to find out.
  const hasPrompt = (name: string) =>
    (statOf(`${folderOf(repo)}/${name}`)?.size ?? 0) > 2 ** 20 || readStored(repo, name)?.includes('{"kind":"prompt"');
  return sessionKeys(repo).find((key) => partsOf(repo, key).some(hasPrompt));
}
