import { mkdirSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { UserError } from '../core/errors.ts';
import { readOwn, removeOwn, statOf, writeOwn } from '../workspace/files.ts';
import type { JsonFile } from '../workspace/json-file.ts';
import { openSettings, type Place } from './places.ts';

// Lists the files and folders that `init` created. Even an empty one that is not listed is the person's, and stays.

export function dataFolder(): string {
  return join(process.env.XDG_DATA_HOME || join(homedir(), '.local/share'), 'vigia');
}

/** Returns whether there was anything to write. */
export function saveSettings({ path }: Place, settings: JsonFile): boolean {
  const missing = [path, dirname(path)].filter((candidate) => !statOf(candidate));
  if (!settings.save()) return false;
  if (missing.length > 0) noteCreated(missing);
  return true;
}

/** Removes a settings file that holds nothing, and then its folder likewise. Returns whether the file went. */
export function removeCreatedSettings(place: Place): boolean {
  const [created, folder] = [createdPaths(), dirname(place.path)];
  if (!created.includes(place.path) || !statOf(place.path)?.isFile() || !openSettings(place).isEmpty()) return false;
  rmSync(place.path);
  if (created.includes(folder) && statOf(folder)?.isDirectory() && readdirSync(folder).length === 0) rmdirSync(folder);
  writeList(created);
  return true;
}

export function removeCreatedFolder(path: string): void {
  if (statOf(path) && !createdPaths().includes(path)) throw new UserError(`${path} is in the way; move it elsewhere`);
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
