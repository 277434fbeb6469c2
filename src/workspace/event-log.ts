import { clip, parseJson } from '../core/text.ts';
import { appendOwn, writeOwn } from './files.ts';
import { readLocal, writableLocalPath } from './local-folder.ts';
import type { Repo } from './repo.ts';

// `.vigia/log`: how long each event took and what went wrong, for `stats` and `doctor`.

const MAX_BYTES = 1024 * 1024;
const MAX_NOTES = 5;
const MAX_NOTE = 300;

export interface LogEntry {
  /** Seconds since the epoch. */
  at: number;
  event: string;
  client?: string;
  /** From the start of the process. */
  ms: number;
  told?: number;
  fixed?: number;
  timeouts?: number;
  chars?: number;
  notes?: string[];
}

export function readLog(repo: Repo): LogEntry[] {
  const entries = readLocal(repo, 'log').split('\n').map(parseJson) as (LogEntry | undefined)[];
  return entries.flatMap((entry) => (typeof entry?.ms === 'number' && typeof entry.at === 'number' ? entry : []));
}

export function appendLog(repo: Repo, { notes = [], ...fields }: Omit<LogEntry, 'at' | 'ms'>): void {
  const entry = {
    at: Math.round(Date.now() / 1000),
    ms: Math.round(process.uptime() * 1000),
    ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value)),
    notes: notes.length > 0 ? notes.slice(0, MAX_NOTES).map((note) => clip(note, MAX_NOTE)) : undefined,
  };
  const path = writableLocalPath(repo, 'log');
  if (appendOwn(path, `${JSON.stringify(entry)}\n`) < MAX_BYTES) return;
  const newerHalf = readLocal(repo, 'log').slice(-MAX_BYTES / 2);
  writeOwn(path, newerHalf.slice(newerHalf.indexOf('\n') + 1));
}
