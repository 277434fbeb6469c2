import { join } from 'node:path';
import * as v from 'valibot';
import { clip, parseJson } from '../core/text.ts';
import type { Listener } from '../protocol/delta.ts';
import { appendOwn, ensureFolder, readOwn, statOf, writeOwn } from './files.ts';
import type { Repo } from './repo.ts';

// `.vigia/`, in the work tree. Losing it can repeat a finding, and do nothing worse.

const MAX_SESSIONS = 32;
const MAX_LOG_BYTES = 1024 * 1024;
const MAX_NOTES = 5;
const MAX_NOTE = 300;

const names = v.array(v.string());
const listener = v.object({ agent: v.optional(v.string()), told: names, repaired: names, files: v.optional(names) });
const toldFile = v.object({
  version: v.literal(2),
  sessions: v.array(v.object({ id: v.string(), listeners: v.array(listener) })),
});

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

export function loadListeners(repo: Repo, session: string): readonly Listener[] {
  return toldSessions(repo).find(({ id }) => id === session)?.listeners ?? [];
}

export function saveListeners(repo: Repo, id: string, listeners: readonly Listener[]): void {
  const sessions = [...toldSessions(repo).filter((other) => other.id !== id), { id, listeners }].slice(-MAX_SESSIONS);
  // Saved as a single JSON string: the one form that no formatter, however configured, wants to change.
  writeOwn(writablePath(repo, 'state.json'), `${JSON.stringify(JSON.stringify({ version: 2, sessions }))}\n`);
}

function toldSessions(repo: Repo) {
  const stored = parseJson(String(parseJson(read(repo, 'state.json'))));
  return v.is(toldFile, stored) ? stored.sessions : [];
}

export function readLog(repo: Repo): LogEntry[] {
  const timed = v.object({ at: v.number(), ms: v.number() });
  const entries = read(repo, 'log').split('\n').map(parseJson);
  return entries.filter((entry): entry is LogEntry => v.is(timed, entry));
}

export function appendLog(repo: Repo, event: string, { notes = [], ...counts }: Partial<LogEntry>): void {
  const entry: LogEntry = {
    at: Math.round(Date.now() / 1000),
    event,
    ms: Math.round(process.uptime() * 1000),
    ...Object.fromEntries(Object.entries(counts).filter(([, count]) => count)),
    notes: notes.length > 0 ? notes.slice(0, MAX_NOTES).map((note) => clip(note, MAX_NOTE)) : undefined,
  };
  const path = writablePath(repo, 'log');
  if (appendOwn(path, `${JSON.stringify(entry)}\n`) < MAX_LOG_BYTES) return;
  const newerHalf = read(repo, 'log').slice(-MAX_LOG_BYTES / 2);
  writeOwn(path, newerHalf.slice(newerHalf.indexOf('\n') + 1));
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
