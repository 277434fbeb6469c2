import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensureFolder, readOwn, statOf, writeOwn } from './files.ts';
import type { Repo } from './repo.ts';

const MAX_LOG_BYTES = 1024 * 1024;

export interface LogEntry {
  /** Seconds since the epoch. */
  at: number;
  event: string;
  /** From the start of the process. */
  ms: number;
  told?: number;
  fixed?: number;
  timeouts?: number;
  chars?: number;
  notes?: string[];
}

/** The state as it was saved, or nothing if it is missing or damaged. */
export function readState(repo: Repo): unknown {
  try {
    return JSON.parse(JSON.parse(read(repo, 'state.json')));
  } catch {
    return undefined;
  }
}

/** Saved as a single JSON string: the one form that no formatter, however configured, wants to change. */
export function writeState(repo: Repo, json: string): void {
  writeOwn(writablePath(repo, 'state.json'), `${JSON.stringify(json)}\n`);
}

export function readLog(repo: Repo): LogEntry[] {
  return read(repo, 'log')
    .split('\n')
    .flatMap((line) => {
      try {
        const entry: LogEntry = JSON.parse(line);
        return typeof entry.ms === 'number' && typeof entry.at === 'number' ? entry : [];
      } catch {
        return [];
      }
    });
}

export function appendLog(repo: Repo, entry: LogEntry): void {
  const path = writablePath(repo, 'log');
  const line = `${JSON.stringify(entry)}\n`;
  const stats = statOf(path);
  if (stats?.isFile() && stats.nlink === 1 && stats.size < MAX_LOG_BYTES) {
    appendFileSync(path, line);
    return;
  }
  const newerHalf = stats?.nlink === 1 ? read(repo, 'log').slice(-MAX_LOG_BYTES / 2) : '';
  writeOwn(path, newerHalf.slice(newerHalf.indexOf('\n') + 1) + line);
}

function read(repo: Repo, name: string): string {
  const folder = join(repo.root, '.vigia');
  return (statOf(folder)?.isDirectory() && readOwn(join(folder, name))) || '';
}

function writablePath(repo: Repo, name: string): string {
  const folder = join(repo.root, '.vigia');
  ensureFolder(folder);
  if (!statOf(join(folder, '.gitignore'))) writeOwn(join(folder, '.gitignore'), '*\n');
  return join(folder, name);
}
