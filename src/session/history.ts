import type { RepoEvent } from '../contract/watch.ts';
import { hash } from '../core/text.ts';
import type { Cache } from '../workspace/cache.ts';
import { commitOf } from '../workspace/git.ts';
import { type Head, readHead } from '../workspace/head.ts';
import type { Repo } from '../workspace/repo.ts';
import { type Baseline, openBaseline, type Recipe, type View } from './baseline.ts';

/** What a session knows of HEAD's travels. Views can be large, so they are kept in the cache and named here. */
export interface History {
  head?: Head;
  /** When HEAD was last looked at. */
  lookedAt?: number;
  view?: string;
  /** Laid over `view` while a merge waits to be concluded. */
  merging?: string;
  /** The view at each commit that holds work of the agent's. */
  views: Record<string, string>;
  /** The subjects of the agent's commits, by which they are known again when rebased or picked. */
  subjects: string[];
}

/** A history that begins at `head`, or without one at its first look. */
export function newHistory(head?: Head): History {
  return { head, views: {}, subjects: [] };
}

/** What HEAD did since the session's previous event. */
export interface Movement {
  /** HEAD's commit at that event. */
  from?: string;
  /** Whether findings may have gone by a stash, a checkout or a person's commit rather than by repair. */
  displaced: boolean;
  /** Files that were committed, by the agent or between turns. */
  committed: Set<string>;
  /** Whether an earlier commit was taken back, by a revert or a reset. */
  reverted?: true;
  /** Files that an unconcluded merge brought. */
  arrived: Set<string>;
  events: RepoEvent[];
}

/** Brings the history up to date. Costs no git while HEAD stands still. */
export async function followHead(
  repo: Repo,
  cache: Cache,
  history: History,
  betweenTurns: boolean,
): Promise<{ baseline: Baseline; movement: Movement }> {
  const old = history.head;
  const head = await readHead(repo, old);
  const movement: Movement = {
    from: (old ?? head).commit,
    displaced: old !== undefined && old.stash !== head.stash,
    committed: new Set(),
    arrived: new Set(),
    events: [],
  };
  const shelf = viewShelf(cache, movement);
  const moved = old && (old.commit !== head.commit || old.logSize !== head.logSize);
  if (moved || old?.incoming?.commit !== head.incoming?.commit) {
    const { retrace } = await import('./retrace.ts');
    const isLost = old?.commit && old.commit !== head.commit && !(await commitOf(repo, old.commit));
    // The repository was made anew or filtered, so there is no way to retrace.
    if (isLost) Object.assign(history, { head: undefined, view: undefined, merging: undefined, views: {} });
    movement.displaced ||= Boolean(isLost);
    await retrace({ repo, history, shelf, movement, betweenTurns }, head);
    cache.prune();
  }
  history.head = head;
  history.lookedAt = Date.now();
  const view = new Map([...shelf.load(history.view), ...shelf.load(history.merging)]);
  return { baseline: openBaseline(repo, cache, head.commit, view), movement };
}

export interface ViewShelf {
  load(name: string | undefined): View;
  /** Returns the view's name. */
  save(view: View): string;
}

function viewShelf(cache: Cache, movement: Movement): ViewShelf {
  const saved = new Map<string, View>();
  return {
    load(name) {
      const entries = name ? (saved.get(name) ?? cache.get<[string, Recipe][]>(`view ${name}`)) : [];
      // Without its view a committed finding disappears, which is no repair.
      if (!entries) movement.displaced = true;
      return new Map(entries);
    },
    save(view) {
      if (view.size === 0) return '';
      const name = hash(JSON.stringify([...view]));
      saved.set(name, new Map(view));
      cache.set(`view ${name}`, [...view]);
      return name;
    },
  };
}
