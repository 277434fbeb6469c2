import {
  appendFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  type Stats,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf } from '../core/errors.ts';
import { normalize } from '../core/text.ts';

export const MAX_FILE_BYTES = 2 * 1024 * 1024;

export interface Unreadable {
  reason: string;
  /** Binary files, links, pipes and folders: no rule is about them. */
  notText?: true;
}

/** A file's normalized text, null if there is no such file, or why it cannot be read. */
export type Content = string | null | Unreadable;

const TOO_LARGE: Unreadable = { reason: 'larger than 2 MB' };

export function decode(bytes: Buffer): Content {
  if (bytes.subarray(0, 8000).includes(0)) return { reason: 'binary or UTF-16', notText: true };
  return bytes.length > MAX_FILE_BYTES ? TOO_LARGE : normalize(bytes.toString());
}

/** Never follows a link or opens a pipe. */
export function readContent(path: string): Content {
  const stats = statOf(path);
  if (!stats) return null;
  if (!stats.isFile()) return { reason: 'not a regular file', notText: true };
  if (stats.size > MAX_FILE_BYTES) return TOO_LARGE;
  try {
    return decode(readFileSync(path));
  } catch (error) {
    return { reason: messageOf(error) };
  }
}

export function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Changes whenever the file does, without reading it. */
export function stampOf(path: string): string {
  const stats = statOf(path);
  return stats ? `${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : '';
}

/** One of Vigía's own files, or nothing if it is missing or anything but a regular file. */
export function readOwn(path: string): string | undefined {
  try {
    return statOf(path)?.isFile() ? readFileSync(path, 'utf8') : undefined;
  } catch {
    return undefined;
  }
}

/** Makes one of Vigía's own folders. A file or link of that name is someone else's: it stays, and this throws. */
export function ensureFolder(path: string): void {
  if (!statOf(path)) mkdirSync(path, { recursive: true, mode: 0o700 });
  if (!statOf(path)?.isDirectory()) throw new Error(`${path} is not a folder`);
}

/** Frees a name inside one of Vigía's folders. What Vigía cannot have made there is renamed, never deleted. */
export function setAsideUnless(kind: 'file' | 'folder', path: string): void {
  const stats = statOf(path);
  const isOwn = kind === 'file' ? stats?.isFile() && stats.nlink === 1 : stats?.isDirectory();
  if (stats && !isOwn) renameSync(path, `${path}.found-${Date.now()}`);
}

/** Replaces one of Vigía's own files in one step: a reader never sees half of it, and a link is not followed. */
export function writeOwn(path: string, text: string): void {
  const draft = `${path}.${process.pid}.tmp`;
  removeOwn(draft);
  writeFileSync(draft, text, { flag: 'wx', mode: 0o600 });
  setAsideUnless('file', path);
  try {
    renameSync(draft, path);
  } catch (error) {
    // Windows refuses to replace a file that another process has open, as an editor or a virus scanner may.
    if (process.platform !== 'win32') throw error;
    removeOwn(draft);
    writeFileSync(path, text);
  }
}

/** Vigía makes only regular files in real folders, so anything else of that name stays. */
export function removeOwn(path: string): void {
  if (statOf(path)?.isFile() && statOf(dirname(path))?.isDirectory()) rmSync(path, { force: true });
}

/** Adds to one of Vigía's own files, never through a link. Returns the size that it had. */
export function appendOwn(path: string, data: string | Buffer): number {
  setAsideUnless('file', path);
  const size = statOf(path)?.size ?? 0;
  appendFileSync(path, data, { mode: 0o600 });
  return size;
}

export interface OwnFile {
  path: string;
  size: number;
  changedAt: number;
}

/** The files in a folder inside one of Vigía's own, the newest first. A link in the place of either leads to none. */
export function ownFilesIn(parent: string, name: string): OwnFile[] {
  const folder = join(parent, name);
  if (!statOf(parent)?.isDirectory() || !statOf(folder)?.isDirectory()) return [];
  const files = readdirSync(folder).flatMap((entry) => {
    const stats = statOf(join(folder, entry));
    return stats?.isFile() ? { path: join(folder, entry), size: stats.size, changedAt: stats.mtimeMs } : [];
  });
  return files.sort((a, b) => b.changedAt - a.changedAt);
}
