import * as v from 'valibot';
import { type Baseline, baselineSource } from './source.ts';

const head = v.object({
  /** Changes whenever HEAD's commit could have. */
  stamp: v.string(),
  commit: v.optional(v.string()),
  /** How much of HEAD's reflog had been written. */
  logSize: v.number(),
  /** The newest stash. */
  stash: v.string(),
  /** The commit being merged, or rebased or picked `alone`, while that waits to be concluded. */
  incoming: v.optional(v.object({ commit: v.string(), alone: v.boolean() })),
});

const overrides = v.array(v.tuple([v.string(), baselineSource]));

/** What a session knows of where HEAD has been. */
export const history = v.object({
  head: v.optional(head),
  lookedAt: v.number(),
  overrides,
  /** Laid over those while a merge waits to be concluded. */
  merging: v.optional(overrides),
  /** For each commit of the agent's, where the text store has the overrides that hold there. */
  commits: v.record(v.string(), v.string()),
  /** The subjects of the agent's commits, by which they are known again when rebased or picked. */
  subjects: v.array(v.string()),
});

export type Head = v.InferOutput<typeof head>;
export type History = v.InferOutput<typeof history>;

/** One move of HEAD, with git's word on it, such as `commit (amend): Fix` or `checkout: moving from a to b`. */
export interface Move {
  from?: string;
  to?: string;
  action: string;
  detail: string;
}

/** What HEAD did since the session's previous event. */
export interface Movement {
  /** HEAD's commit at that event. */
  from?: string;
  moves: readonly Move[];
  /** Whether findings may have gone by a stash, a checkout or a person's commit rather than by repair. */
  replacedFiles: boolean;
  /** Files that were committed, by the agent or between turns. */
  committed: ReadonlySet<string>;
  /** Files that an unconcluded merge brought. */
  arrived: ReadonlySet<string>;
}

/** A history that begins at `head`, or without one at its first look. */
export function emptyHistory(head?: Head): History {
  return { head, lookedAt: 0, overrides: [], commits: {}, subjects: [] };
}

export function baselineOf({ head, overrides, merging = [] }: History): Baseline {
  return { commit: head?.commit ?? null, overrides: new Map([...overrides, ...merging]) };
}

export function takesBackCommits({ moves }: Movement): boolean {
  return moves.some(({ action, from, to }) => from !== to && (action === 'revert' || action === 'reset'));
}
