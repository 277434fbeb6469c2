import { closeSync, constants, openSync, readdirSync, readFileSync, renameSync, rmdirSync, writeSync } from 'node:fs';
import { hash } from '../../core/text.ts';
import {
  ensureFolder,
  readContent,
  readOwn,
  removeOwn,
  setAsideUnless,
  stampOf,
  statOf,
  writeOwn,
} from '../../workspace/files.ts';
import type { Repo } from '../../workspace/repo.ts';

// A session's journal is a row of files named `<key>.<day>.<part>.jsonl`, so that old ones can simply be deleted.

/** The person's own words, which no bound touches. */
export const TAGS = 'tags.jsonl';
const NEWLINE = 0x0a;
const DAY_MS = 86_400_000;
const KEEP_DAYS = 14;
const MAX_PART_BYTES = 8 * 2 ** 20;
const MAX_TOTAL_BYTES = 64 * 2 ** 20;
const APPEND = constants.O_WRONLY | constants.O_APPEND | constants.O_CREAT | constants.O_NOFOLLOW;

/** A session's id comes from the client, and may be anything. */
export function keyOf(session: string): string {
  return hash(session);
}

export function record(repo: Repo, session: string, entries: readonly object[]): void {
  const prefix = `${keyOf(session)}.${dayNumber()}`;
  const name = `${prefix}.open.jsonl`;
  const size = append(repo, name, entries);
  if (size > MAX_PART_BYTES) renameSync(pathOf(repo, name), pathOf(repo, `${prefix}.${Date.now()}.jsonl`));
  if (size === 0) prune(repo);
}

/** Returns the size that the file had. */
export function append(repo: Repo, name: string, records: readonly object[]): number {
  makeFolder(repo);
  setAsideUnless('file', pathOf(repo, name));
  const size = statOf(pathOf(repo, name))?.size ?? 0;
  const file = openSync(pathOf(repo, name), APPEND, 0o600);
  try {
    // Each starts a line of its own, so that a write that was cut short does not take the next one with it.
    for (const item of records) writeSync(file, `\n${JSON.stringify(item)}\n`);
  } finally {
    closeSync(file);
  }
  return size;
}

/** Keeps the spec as it stands, once for each version and day: a later edit must not rewrite what it said. */
export function copySpec(repo: Repo, path: string): { path: string; copy: string } | undefined {
  const stamp = stampOf(`${repo.root}/${path}`);
  if (!stamp) return undefined;
  const copy = `${hash(stamp)}.${dayNumber()}.spec`;
  if (!statOf(pathOf(repo, copy))) {
    const text = readContent(`${repo.root}/${path}`);
    if (typeof text !== 'string') return undefined;
    writeStored(repo, copy, text);
  }
  return { path, copy };
}

type Guard<T> = (value: unknown) => value is T;

/** The records of a file of JSON lines, with `undefined` for each line that is not one. */
export function recordsIn<T>(bytes: Buffer, isRecord: Guard<T>): (T | undefined)[] {
  const records: (T | undefined)[] = [];
  // Decoding megabytes as one text takes several times as long as line by line.
  for (let start = 0, end = 0; start < bytes.length; start = end + 1) {
    end = bytes.indexOf(NEWLINE, start);
    if (end < 0) end = bytes.length;
    if (end > start) records.push(recordOf(bytes.toString('utf8', start, end), isRecord));
  }
  return records;
}

function recordOf<T>(line: string, isRecord: Guard<T>): T | undefined {
  try {
    const value: unknown = JSON.parse(line);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function storedRecords<T>(repo: Repo, name: string, isRecord: Guard<T>): (T | undefined)[] {
  const path = pathOf(repo, name);
  try {
    return statOf(path)?.isFile() ? recordsIn(readFileSync(path), isRecord) : [];
  } catch {
    return [];
  }
}

export function readStored(repo: Repo, name: string): string | undefined {
  return readOwn(pathOf(repo, name));
}

export function writeStored(repo: Repo, name: string, text: string): void {
  makeFolder(repo);
  writeOwn(pathOf(repo, name), text);
}

/** Changes whenever one of the files does. */
export function stampOfStored(repo: Repo, names: readonly string[]): string {
  return names.map((name) => stampOf(pathOf(repo, name))).join(' ');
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

/** The session that was last active, among those that were asked something: a new window does not count yet. */
export function latestKey(repo: Repo): string | undefined {
  // A large file is not worth reading to find out.
  const hasPrompt = (name: string) =>
    (statOf(pathOf(repo, name))?.size ?? 0) > 2 ** 20 || readStored(repo, name)?.includes('{"kind":"prompt"');
  return sessionKeys(repo).find((key) => partsOf(repo, key).some(hasPrompt));
}

export function prune(repo: Repo): void {
  const oldest = Date.now() - KEEP_DAYS * DAY_MS;
  // Room is left for the part that is still growing.
  let room = MAX_TOTAL_BYTES - MAX_PART_BYTES;
  for (const { name, size, time } of newestFirst(repo)) {
    room -= size;
    if (room >= 0 && time >= oldest) continue;
    removeOwn(pathOf(repo, name));
    // What was worked out from a part quotes it, and goes with it.
    removeOwn(pathOf(repo, `${name.slice(0, name.indexOf('.'))}.flags`));
  }
}

export function eraseSession(repo: Repo, key: string): void {
  for (const name of storedNames(repo)) if (name.startsWith(key)) removeOwn(pathOf(repo, name));
}

export function eraseAll(repo: Repo): void {
  const names = storedNames(repo);
  for (const name of names) removeOwn(pathOf(repo, name));
  if (names.length > 0 && storedNames(repo).length === 0) rmdirSync(pathOf(repo, ''));
}

function newestFirst(repo: Repo): { name: string; size: number; time: number }[] {
  const files = storedNames(repo).flatMap((name) => {
    const stats = name !== TAGS && statOf(pathOf(repo, name));
    return stats ? { name, size: stats.size, time: stats.mtimeMs } : [];
  });
  return files.sort((a, b) => b.time - a.time);
}

/** A link in the place of a folder leads to nothing of ours. */
function storedNames(repo: Repo): string[] {
  return foldersOf(repo).every((path) => statOf(path)?.isDirectory()) ? readdirSync(pathOf(repo, '')).sort() : [];
}

function makeFolder(repo: Repo): void {
  const [outer, inner] = foldersOf(repo);
  ensureFolder(outer);
  setAsideUnless('folder', inner);
  ensureFolder(inner);
}

function foldersOf({ commonDir }: Repo): [string, string] {
  return [`${commonDir}/vigia`, `${commonDir}/vigia/observer`];
}

function pathOf({ commonDir }: Repo, name: string): string {
  return `${commonDir}/vigia/observer/${name}`;
}

function dayNumber(): number {
  return Math.floor(Date.now() / DAY_MS);
}
