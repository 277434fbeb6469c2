import { closeSync, constants, openSync, readdirSync, renameSync, rmdirSync, unlinkSync, writeSync } from 'node:fs';
import { redact } from '../../core/secrets.ts';
import { hash } from '../../core/text.ts';
import { readContent, readOwn, removeOwn, setAsideUnless, stampOf, statOf, writeOwn } from '../../workspace/files.ts';
import type { Repo } from '../../workspace/repo.ts';
import type { LineHashes } from '../compare/patch.ts';
import { folderOf, makeFolder, observerFolder } from './location.ts';

// A session's journal is a row of files named `<key>.<day>.<part>.jsonl`, so that old ones can simply be deleted.

/** The person's own words, which no bound touches. */
export const TAGS = 'tags.jsonl';
const DAY_MS = 86_400_000;
const KEEP_DAYS = 14;
const MAX_PART_BYTES = 8 * 2 ** 20;
const MAX_TOTAL_BYTES = 64 * 2 ** 20;
const APPEND = constants.O_WRONLY | constants.O_APPEND | constants.O_CREAT | constants.O_NOFOLLOW;

/** A session's id comes from the client, and may be anything. */
export function keyOf(session: string): string {
  return hash(session);
}

/** The key of the session that a stored file belongs to. */
export function keyIn(name: string): string {
  return name.slice(0, name.indexOf('.'));
}

export function record(repo: Repo, session: string, entries: readonly object[]): void {
  const prefix = `${keyOf(session)}.${dayNumber()}`;
  const name = `${prefix}.open.jsonl`;
  const size = append(repo, name, entries);
  if (size > MAX_PART_BYTES) renameSync(pathOf(repo, name), pathOf(repo, `${prefix}.${Date.now()}.jsonl`));
  if (size === 0) prune();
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
    writeStored(repo, copy, redact(text));
  }
  return { path, copy };
}

/** The hashes of a file's lines as it was last recorded. They are of one day, so no patch needs an older part. */
export function readLineHashes(repo: Repo, session: string, file: string): LineHashes | undefined {
  const isWhole = (value: unknown): value is LineHashes => Array.isArray((value as LineHashes).lines);
  return recordOf(readStored(repo, lineHashesName(session, file)) ?? '{}', isWhole);
}

export function writeLineHashes(repo: Repo, session: string, file: string, hashes: LineHashes): void {
  const name = lineHashesName(session, file);
  // Replacing a file makes ext4 flush it at once, and losing this one costs nothing.
  if (statOf(pathOf(repo, name))?.isFile()) unlinkSync(pathOf(repo, name));
  writeStored(repo, name, JSON.stringify(hashes));
}

function lineHashesName(session: string, file: string): string {
  return `${keyOf(session)}.${dayNumber()}.${hash(file)}.lines`;
}

type Guard<T> = (value: unknown) => value is T;

/** The records of a file of JSON lines, with `undefined` for each line that is not one. */
export function recordsIn<T>(text: string, isRecord: Guard<T>): (T | undefined)[] {
  return text.split('\n').flatMap((line) => (line ? [recordOf(line, isRecord)] : []));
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
  return recordsIn(readStored(repo, name) ?? '', isRecord);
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
  const parts = storedNames(repo).filter((name) => name.endsWith('.jsonl'));
  return [...new Set(newestFirst(folderOf(repo), parts).map(({ name }) => keyIn(name)))];
}

/** The session that was last active, among those that were asked something: a new window does not count yet. */
export function latestKey(repo: Repo): string | undefined {
  // A large file is not worth reading to find out.
  const hasPrompt = (name: string) =>
    (statOf(pathOf(repo, name))?.size ?? 0) > 2 ** 20 || readStored(repo, name)?.includes('{"kind":"prompt"');
  return sessionKeys(repo).find((key) => partsOf(repo, key).some(hasPrompt));
}

/** In every repository's folder: the prompts of one that was deleted must expire too. */
export function prune(): void {
  const oldest = Date.now() - KEEP_DAYS * DAY_MS;
  for (const folder of namesIn(observerFolder()).map((name) => `${observerFolder()}/${name}`)) {
    // Room is left for the part that is still growing.
    let room = MAX_TOTAL_BYTES - MAX_PART_BYTES;
    for (const { name, size, time } of newestFirst(folder, namesIn(folder))) {
      room -= size;
      if (room >= 0 && time >= oldest) continue;
      removeOwn(`${folder}/${name}`);
      // What was worked out from a part quotes it, and goes with it.
      removeOwn(`${folder}/${keyIn(name)}.flags`);
    }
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

function newestFirst(folder: string, names: readonly string[]): { name: string; size: number; time: number }[] {
  const files = names.flatMap((name) => {
    const stats = name !== TAGS && statOf(`${folder}/${name}`);
    return stats ? { name, size: stats.size, time: stats.mtimeMs } : [];
  });
  return files.sort((a, b) => b.time - a.time);
}

function storedNames(repo: Repo): string[] {
  return namesIn(folderOf(repo));
}

/** A link in the place of a folder leads to nothing of ours. */
function namesIn(folder: string): string[] {
  return statOf(folder)?.isDirectory() ? readdirSync(folder).sort() : [];
}

export function pathOf(repo: Repo, name: string): string {
  return `${folderOf(repo)}/${name}`;
}

function dayNumber(): number {
  return Math.floor(Date.now() / DAY_MS);
}
