import { join } from 'node:path';
import { lazy } from '../core/lazy.ts';
import { type Followed, hasMoved, standStill } from '../session/baseline/history.ts';
import { baselineOf, emptyHistory, type Head, type History } from '../session/baseline/history-state.ts';
import type { TextStore } from '../session/ports.ts';
import type { Session } from '../session/state.ts';
import { baselineFiles } from './baseline.ts';
import { openCache } from './cache.ts';
import { openDisk } from './disk.ts';
import { statOf } from './files.ts';
import { readHead } from './head.ts';
import type { Repo } from './repo.ts';
import { findSession, siblingsOf, textsOf } from './sessions.ts';
import { inMemory } from './text-store.ts';

/** A session that is quit in the middle of a turn never stops, and commits after this long are not its own. */
const ABANDONED_MS = 30 * 60 * 1000;

interface Options {
  texts: TextStore;
  betweenTurns: boolean;
  /** The session whose history it is. */
  id?: string;
}

/** Brings a history up to date. Costs no git while HEAD stands still. */
export async function followHead(repo: Repo, known: History, { texts, betweenTurns, id }: Options): Promise<Followed> {
  const head = await readHead(repo, known.head);
  const now = Date.now();
  const siblings = lazy(() => (id === undefined ? [] : siblingsOf(repo, id)));
  const history = known.head || betweenTurns ? known : fromItsMaking(repo, known, head, siblings);
  if (!hasMoved(history.head, head)) return standStill(history, head, now);
  const [{ retrace }, { commitsOf }] = [await import('../session/baseline/retrace.ts'), await import('./commits.ts')];
  const input = { head, now, betweenTurns, texts, commits: commitsOf(repo), disk: openDisk(repo) };
  return retrace(history, { ...input, siblings: siblings().map((sibling) => sibling.history) });
}

/** A work tree that was made during the session may hold the agent's commits before its first event. */
function fromItsMaking(repo: Repo, history: History, head: Head, siblings: () => Session[]): History {
  const madeAt = statOf(join(repo.gitDir, 'commondir'))?.mtimeMs;
  if (!madeAt || !siblings().some(({ beganAt }) => beganAt <= madeAt)) return history;
  return { ...history, head: { ...head, commit: undefined, logSize: 0 }, lookedAt: madeAt };
}

/** The baseline that a history has by now, for a command that changes no session: its files, and where it is not HEAD. */
export async function currentBaseline(repo: Repo, history: History, options: Partial<Options> = {}) {
  const followed = await followHead(repo, history, { betweenTurns: false, ...options, texts: inMemory(options.texts) });
  const baseline = baselineOf(followed.history);
  const { read } = baselineFiles(repo, openCache(repo), baseline);
  return { commit: followed.history.head?.commit, read, overridden: [...baseline.overrides.keys()] };
}

/**
 * A session's baseline by now, and the findings that no baseline shows. Those hold while their file is untouched.
 * `upToDate` is the session, if neither HEAD nor any of its files has changed since its last event.
 */
export async function sessionWork(repo: Repo, id: string | undefined) {
  const session = findSession(repo, id);
  if (!session) return { baseline: await currentBaseline(repo, emptyHistory()), sinceEarlierForms: [] };
  const { turn, history, files, noted } = session;
  const betweenTurns = turn === 'idle' || Date.now() - history.lookedAt > ABANDONED_MS;
  const disk = openDisk(repo);
  const untouched = files.filter(({ path, stamp }) => stamp === disk.stampOf(path));
  const isUpToDate = untouched.length === files.length && !hasMoved(history.head, await readHead(repo, history.head));
  return {
    upToDate: isUpToDate ? session : undefined,
    baseline: await currentBaseline(repo, history, { betweenTurns, id: session.id, texts: textsOf(repo, session.id) }),
    sinceEarlierForms: [...untouched.flatMap(({ own }) => own.filter(({ draft }) => draft)), ...noted],
  };
}
