import { type Followed, hasMoved, standStill } from '../session/baseline/history.ts';
import { baselineOf, type History } from '../session/baseline/history-state.ts';
import type { TextStore } from '../session/ports.ts';
import { newSession } from '../session/state.ts';
import { baselineFiles } from './baseline.ts';
import { openCache } from './cache.ts';
import { openDisk } from './disk.ts';
import { readHead } from './head.ts';
import type { Repo } from './repo.ts';
import { findSession, textsOf } from './sessions.ts';
import { inMemory } from './text-store.ts';

/** A session that is quit in the middle of a turn never stops, and commits after this long are not its own. */
const ABANDONED_MS = 30 * 60 * 1000;

/** Brings a history up to date. Costs no git while HEAD stands still. */
export async function followHead(
  repo: Repo,
  history: History,
  texts: TextStore,
  betweenTurns: boolean,
): Promise<Followed> {
  const head = await readHead(repo, history.head);
  const now = Date.now();
  if (!hasMoved(history.head, head)) return standStill(history, head, now);
  const [{ retrace }, { commitsOf }] = [await import('../session/baseline/retrace.ts'), await import('./commits.ts')];
  return retrace(history, { head, now, betweenTurns, texts, commits: commitsOf(repo), disk: openDisk(repo) });
}

/** The baseline that a history has by now, for a command that changes no session: its files, and where it is not HEAD. */
export async function currentBaseline(repo: Repo, history: History, betweenTurns = false, texts?: TextStore) {
  const followed = await followHead(repo, history, inMemory(texts), betweenTurns);
  const baseline = baselineOf(followed.history);
  const { read } = baselineFiles(repo, openCache(repo), baseline);
  return { commit: followed.history.head?.commit, read, overridden: [...baseline.overrides.keys()] };
}

/** A session's baseline by now, and the findings that no baseline shows. Those hold while their file is untouched. */
export async function sessionWork(repo: Repo, id: string | undefined) {
  const { turn, history, files, ...session } = findSession(repo, id) ?? newSession('', 'idle');
  const hasEnded = turn === 'idle' || Date.now() - history.lookedAt > ABANDONED_MS;
  const disk = openDisk(repo);
  const untouched = files.filter(({ path, stamp, own }) => own.length > 0 && stamp === disk.stampOf(path));
  return {
    baseline: await currentBaseline(repo, history, hasEnded, textsOf(repo, session.id)),
    sinceEarlierForms: untouched.flatMap(({ own }) => own.filter(({ draft }) => draft)),
  };
}
