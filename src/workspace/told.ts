import * as v from 'valibot';
import { parseJson } from '../core/text.ts';
import type { Listener } from '../protocol/delta.ts';
import { statOf, writeOwn } from './files.ts';
import { localPath, readLocal, writableLocalPath } from './local-folder.ts';
import type { Repo } from './repo.ts';

// What each agent has been told. Losing it can repeat a finding, and do nothing worse.

const MAX_SESSIONS = 32;

const names = v.array(v.string());
const listener = v.object({ agent: v.optional(v.string()), told: names, repaired: names, files: v.optional(names) });
const toldFile = v.object({
  version: v.literal(2),
  sessions: v.array(v.object({ id: v.string(), listeners: v.array(listener) })),
});

export function loadListeners(repo: Repo, session: string): readonly Listener[] {
  return toldSessions(repo).find(({ id }) => id === session)?.listeners ?? [];
}

export function saveListeners(repo: Repo, id: string, listeners: readonly Listener[]): void {
  const sessions = [...toldSessions(repo).filter((other) => other.id !== id), { id, listeners }].slice(-MAX_SESSIONS);
  // Saved as a single JSON string: the one form that no formatter, however configured, wants to change.
  writeOwn(writableLocalPath(repo, 'state.json'), `${JSON.stringify(JSON.stringify({ version: 2, sessions }))}\n`);
}

function toldSessions(repo: Repo) {
  const stored = parseJson(String(parseJson(readLocal(repo, 'state.json'))));
  return v.is(toldFile, stored) ? stored.sessions : [];
}

/** When a session was last told something, under this release or an earlier one. Zero if it never was. */
export function lastToldAt(repo: Repo, session: string): number {
  const isKnown = String(parseJson(readLocal(repo, 'state.json'))).includes(`"id":${JSON.stringify(session)}`);
  return isKnown ? (statOf(localPath(repo, 'state.json'))?.mtimeMs ?? 0) : 0;
}
