import { basename, join } from 'node:path';
import { groupBy } from '../core/collections.ts';
import { hash, parseJson } from '../core/text.ts';
import type { LoggedRecord } from '../session/log.ts';
import type { TextStore } from '../session/ports.ts';
import { isSession, openFindings, type Session } from '../session/state.ts';
import { appendOwn, ensureFolder, type OwnFile, ownFilesIn, readOwn, removeOwn, writeOwn } from './files.ts';
import type { Repo } from './repo.ts';
import { openTextStore } from './text-store.ts';

// What cannot be recomputed. A session has one log, `<key>.log`, and for each work tree its state, `<key>.<tree>.json`,
// and its texts. They lie in the git directory that work trees share, so they outlast a subagent's.

const DAY_MS = 86_400_000;
const KEEP = { days: 30, sessions: 32, bytes: 128 * 2 ** 20 };

export function loadSession(repo: Repo, id: string): Session | undefined {
  return sessionIn(pathOf(repo, id, `${treeOf(repo)}.json`));
}

export function saveSession(repo: Repo, session: Session): void {
  writeOwn(pathOf(repo, session.id, `${treeOf(repo)}.json`), JSON.stringify(session));
}

export function makeSessionsFolder(repo: Repo): void {
  ensureFolder(join(repo.commonDir, 'vigia'));
  ensureFolder(folderOf(repo));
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
  return session ? openFindings(session).filter(({ severity }) => severity === 'error').length : 0;
}

export function textsOf(repo: Repo, id: string): TextStore {
  return openTextStore(folderOf(repo), `${hash(id)}.${treeOf(repo)}.texts`);
}

export function appendRecords(repo: Repo, id: string, records: readonly LoggedRecord[]): void {
  // Each starts a line of its own, so that a write that was cut short does not take the next one with it.
  if (records.length > 0)
    appendOwn(pathOf(repo, id, 'log'), records.map((each) => `\n${JSON.stringify(each)}`).join(''));
}

export function readRecords(repo: Repo, id: string): LoggedRecord[] {
  const lines = readOwn(pathOf(repo, id, 'log'))?.split('\n') ?? [];
  return lines.map(parseJson).filter((record): record is LoggedRecord => Object.hasOwn(record ?? {}, 'kind'));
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

function pathOf(repo: Repo, id: string, ending: string): string {
  return join(folderOf(repo), `${hash(id)}.${ending}`);
}

function folderOf({ commonDir }: Repo): string {
  return join(commonDir, 'vigia', 'sessions');
}
