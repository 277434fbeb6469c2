import type { Commits, Disk, TextStore } from '../ports.ts';
import { emptyHistory, type Head, type History, type Movement } from './history-state.ts';

export interface HistoryInput {
  head: Head;
  now: number;
  /** Commits made now are the person's, and accept what is in them. */
  betweenTurns: boolean;
  /** The same session's histories in the repository's other work trees. */
  siblings: readonly History[];
  commits: Commits;
  disk: Disk;
  texts: TextStore;
}

export interface Followed {
  history: History;
  movement: Movement;
}

export function hasMoved(old: Head | undefined, now: Head): boolean {
  if (old?.incoming?.commit !== now.incoming?.commit) return true;
  return old !== undefined && (old.commit !== now.commit || old.logSize !== now.logSize);
}

/** Where HEAD has not moved, which is nearly always, and costs no git. */
export function standStill(history: History, head: Head, now: number): Followed {
  const old = history.head ?? head;
  const nothing = new Set<string>();
  const replacedFiles = old.stash !== head.stash;
  return {
    history: { ...history, head, lookedAt: now },
    movement: { from: old.commit, moves: [], replacedFiles, committed: nothing, arrived: nothing },
  };
}

/** A repository that was made anew or filtered has lost the commits to retrace from. */
export async function usableHistory(history: History, { head, commits }: HistoryInput): Promise<History> {
  const old = history.head?.commit;
  const isLost = old && old !== head.commit && !(await commits.commitOf(old));
  return isLost ? emptyHistory() : history;
}
