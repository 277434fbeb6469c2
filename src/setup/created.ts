import { mkdirSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { UserError } from '../core/errors.ts';
import { readOwn, removeOwn, statOf, writeOwn } from '../workspace/files.ts';

// Lists the files and folders that `init` created. Even an empty one that is not listed is the person's, and stays.

export function dataFolder(): string {
  return join(process.env.XDG_DATA_HOME || join(homedir(), '.local/share'), 'vigia');
}

/** Runs `write`, and notes the file and the folders that it brought into being. */
export function noteIfCreated<T>(path: string, write: () => T): T {
  const missing: string[] = [];
  for (let candidate = path; !statOf(candidate); candidate = dirname(candidate)) missing.push(candidate);
  const result = write();
  if (missing.length > 0) noteCreated(missing);
  return result;
}

export function isCreated(path: string): boolean {
  return createdPaths().includes(path);
}

/** Removes a file of Vigía's, and the folders that were created for it if they are now empty. */
export function removeWithFolders(path: string): void {
  rmSync(path);
  const isSpare = (folder: string) =>
    isCreated(folder) && statOf(folder)?.isDirectory() && readdirSync(folder).length === 0;
  for (let folder = dirname(path); isSpare(folder); folder = dirname(folder)) rmdirSync(folder);
  writeList(createdPaths());
}

export function removeCreatedFolder(path: string): void {
  if (statOf(path) && !isCreated(path)) throw new UserError(`${path} is in the way; move it elsewhere`);
  rmSync(path, { recursive: true, force: true });
}

export function noteCreated(paths: readonly string[]): void {
  writeList([...createdPaths(), ...paths]);
}

function createdPaths(): string[] {
  return readOwn(listFile())?.split('\n') ?? [];
}

function writeList(paths: readonly string[]): void {
  const present = new Set(paths.filter((path) => statOf(path)));
  try {
    mkdirSync(dataFolder(), { recursive: true });
    if (present.size > 0) writeOwn(listFile(), [...present].join('\n'));
    else removeOwn(listFile());
  } catch {
    // With a home that cannot be written, `uninstall` leaves an empty file behind.
  }
}

function listFile(): string {
  return join(dataFolder(), 'created-by-init');
}
