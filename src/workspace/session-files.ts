import { join } from 'node:path';
import type { HookEvent } from '../core/event.ts';
import { hash } from '../core/text.ts';
import { ensureFolder, statOf, writeOwn } from './files.ts';
import type { Repo } from './repo.ts';

// What cannot be recomputed lies in the git directory that work trees share, so that it outlasts a subagent's.

export function sessionsFolder({ commonDir }: Repo): string {
  return join(commonDir, 'vigia', 'sessions');
}

export function makeSessionsFolder(repo: Repo): void {
  ensureFolder(join(repo.commonDir, 'vigia'));
  ensureFolder(sessionsFolder(repo));
}

/** A session's id comes from the client, and may be anything. */
export function sessionFile(repo: Repo, id: string, ending: string): string {
  return join(sessionsFolder(repo), `${hash(id)}.${ending}`);
}

/** Notes that an agent has just run a command that only reads, so that it has written nothing unseen so far. */
export function markQuiet(repo: Repo, event: HookEvent): void {
  makeSessionsFolder(repo);
  writeOwn(quietMark(repo, event), '');
}

export function quietAt(repo: Repo, event: HookEvent): number {
  return statOf(quietMark(repo, event))?.mtimeMs ?? 0;
}

function quietMark(repo: Repo, { session, agent = '' }: HookEvent): string {
  return sessionFile(repo, session, `${hash(agent)}.quiet`);
}
