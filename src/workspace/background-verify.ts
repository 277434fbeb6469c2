import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Finding } from '../core/check.ts';
import { hash, parseJson } from '../core/text.ts';
import type { Session } from '../session/state.ts';
import { readOwn, removeOwn, statOf, writeOwn } from './files.ts';
import type { Repo } from './repo.ts';
import { sessionFile } from './session-files.ts';
import { stateFolder } from './user-state.ts';

// `init --verify` leaves an empty file where no commit can put one. The run that follows a turn leaves what it found
// beside the session, and the hook takes the news from there.

const SWITCH = 'verify-after-turns';

export interface VerifyNews {
  findings: Finding[];
  resolved: number;
  /** For the person. */
  notices: string[];
}

/** What the latest run left open, and the notices that have been given. */
export type VerifyStanding = Pick<VerifyNews, 'findings' | 'notices'>;

/** Without a repository, it is the switch for all of this person's. */
export function setVerifiesAfterTurns(repo: Repo | undefined, isOn: boolean): void {
  const path = switchOf(repo);
  if (isOn) mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  if (isOn) writeOwn(path, '');
  else removeOwn(path);
}

export function verifiesAfterTurns(repo: Repo): boolean {
  return [repo, undefined].some((scope) => statOf(switchOf(scope))?.isFile());
}

function switchOf(repo: Repo | undefined): string {
  return repo ? join(repo.commonDir, 'vigia', SWITCH) : join(stateFolder(), SWITCH);
}

export function verifyFile(repo: Repo, session: string, kind: 'news' | 'standing' | 'count'): string {
  return sessionFile(repo, session, `${hash(repo.gitDir)}.verify-${kind}`);
}

/** Costs one stat if there is none. Whoever takes it must hold the lock, or it could be told twice. */
export function hasVerifyNews(repo: Repo, session: string): boolean {
  return statOf(verifyFile(repo, session, 'news')) !== undefined;
}

export function takeVerifyNews(repo: Repo, session: string): VerifyNews | undefined {
  const path = verifyFile(repo, session, 'news');
  const text = readOwn(path);
  if (text === undefined) return undefined;
  removeOwn(path);
  return { findings: [], resolved: 0, notices: [], ...Object(parseJson(text)) };
}

export function verifyStanding(repo: Repo, session: string): VerifyStanding {
  return { findings: [], notices: [], ...Object(parseJson(readOwn(verifyFile(repo, session, 'standing')))) };
}

/** What the latest run left open, unless a file has changed since it ended. */
export function openVerifyFindings(repo: Repo, { id, files }: Session): Finding[] {
  const endedAt = statOf(verifyFile(repo, id, 'standing'))?.mtimeMs;
  const hasChanged = ({ path }: { path: string }) => (statOf(join(repo.root, path))?.mtimeMs ?? 0) > (endedAt ?? 0);
  return endedAt === undefined || files.some(hasChanged) ? [] : verifyStanding(repo, id).findings;
}
