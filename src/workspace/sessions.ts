import { basename, join } from 'node:path';
import { groupBy } from '../core/collections.ts';
import { hash, parseJson } from '../core/text.ts';
import type { LoggedRecord } from '../session/log.ts';
import type { TextStore } from '../session/ports.ts';
import { audibleFindings } from '../session/reply/held.ts';
import { isSession, type Session } from '../session/state.ts';
import { openVerifyFindings } from './background-verify.ts';
import { appendOwn, type OwnFile, ownFilesIn, readOwn, removeOwn, writeOwn } from './files.ts';
import { exists, type Repo } from './repo.ts';
import { sessionFile, sessionsFolder } from './session-files.ts';
import { openTextStore } from './text-store.ts';

// A session has one log, `<key>.log`, and for each work tree its state, `<key>.<tree>.json`, and its texts.

const DAY_MS = 86_400_000;
const KEEP = { days: 30, sessions: 32, bytes: 128 * 2 ** 20 };

export function loadSession(repo: Repo, id: string): Session | undefined {
  return sessionIn(sessionFile(repo, id, `${treeOf(repo)}.json`));
}

export function saveSession(repo: Repo, session: Session): void {
  writeOwn(sessionFile(repo, session.id, `${treeOf(repo)}.json`), JSON.stringify(session));
}

export function isKnownTo(repo: Repo, id: string): boolean {
  return exists(sessionFile(repo, id, `${treeOf(repo)}.json`));
}

/** The same session in the repository's other work trees, also in those that have been removed since. */
export function siblingsOf(repo: Repo, id: string): Session[] {
  const prefix = sessionFile(repo, id, '');
  const others = storedFiles(repo).filter(
    ({ path }) => path.startsWith(prefix) && !path.startsWith(prefix + treeOf(repo)),
  );
  return others.flatMap(({ path }) => (path.endsWith('.json') && sessionIn(path)) || []);
}

/** The sessions of this work tree that have had an event since a time, the latest first. */
export function* sessionsSince(repo: Repo, time: number): Generator<Session, undefined> {
  for (const { path, changedAt } of storedFiles(repo)) {
    const session = changedAt >= time && path.endsWith(`.${treeOf(repo)}.json`) && sessionIn(path);
    if (session) yield session;
  }
}

/** By default the latest. */
export function findSession(repo: Repo, id?: string): Session | undefined {
  return id === undefined ? sessionsSince(repo, 0).next().value : loadSession(repo, id);
}

/** How many errors of its own making a session has open. */
export function openErrors(repo: Repo, id?: string): number {
  const session = findSession(repo, id);
  const open = session ? [...audibleFindings(session), ...openVerifyFindings(repo, session)] : [];
  return open.filter(({ severity }) => severity === 'error').length;
}

export function textsOf(repo: Repo, id: string): TextStore {
  return openTextStore(sessionsFolder(repo), `${hash(id)}.${treeOf(repo)}.texts`);
}

export function appendRecords(repo: Repo, id: string, records: readonly LoggedRecord[]): void {
  // Each starts a line of its own, so that a write that was cut short does not take the next one with it.
  if (records.length > 0)
    appendOwn(sessionFile(repo, id, 'log'), records.map((each) => `\n${JSON.stringify(each)}`).join(''));
}

/** The log of the session whose id begins so, by default the latest in which a turn began or a file changed. */
export function readSessionLog(repo: Repo, idOrPrefix?: string): { id: string; records: LoggedRecord[] } | undefined {
  for (const { path } of storedFiles(repo).filter((file) => file.path.endsWith('.log'))) {
    const parsed = readOwn(path)?.split('\n').map(parseJson) ?? [];
    const records = parsed.filter((record): record is LoggedRecord => Object.hasOwn(record ?? {}, 'kind'));
    const id = records.find((record) => record.kind === 'begin')?.session;
    const isWanted = idOrPrefix ? id?.startsWith(idOrPrefix) : records.some(({ kind }) => kind !== 'begin');
    if (id !== undefined && isWanted) return { id, records };
  }
  return undefined;
}

/** Removes whole sessions that are old, or past the bounds. None that was active within a day goes. */
export function pruneSessions(repo: Repo): void {
  const sessions = groupBy(storedFiles(repo), ({ path }) => basename(path).split('.')[0]);
  let bytes = 0;
  for (const [rank, files] of [...sessions.values()].entries()) {
    bytes += files.reduce((sum, { size }) => sum + size, 0);
    const days = (Date.now() - (files[0]?.changedAt ?? 0)) / DAY_MS;
    const isSurplus = rank >= KEEP.sessions || bytes > KEEP.bytes;
    if (days > (isSurplus ? 1 : KEEP.days)) for (const { path } of files) removeOwn(path);
  }
}

function sessionIn(path: string): Session | undefined {
  const value = parseJson(readOwn(path));
  return isSession(value) ? value : undefined;
}

function storedFiles(repo: Repo): OwnFile[] {
  return ownFilesIn(join(repo.commonDir, 'vigia'), 'sessions');
}

function treeOf({ gitDir, commonDir }: Repo): string {
  return gitDir === commonDir ? 'main' : hash(basename(gitDir));
}
