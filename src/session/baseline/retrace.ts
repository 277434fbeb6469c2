import { type Followed, type HistoryInput, standStill, usableHistory } from './history.ts';
import type { History, Move } from './history-state.ts';
import { overridesAt, saveOverrides, whileMerging } from './overrides.ts';
import { type Overrides, sourceOf } from './source.ts';

/** The history part of the way along HEAD's moves. */
interface Progress extends Pick<History, 'commits' | 'subjects' | 'merging' | 'lookedAt'> {
  /** Unset after a move to somewhere else, until they are needed: a long rebase passes many commits. */
  overrides?: Overrides;
  replacedFiles: boolean;
  committed: readonly string[];
}

const MAX_REMEMBERED = 100;
const NEW_WORK = /^(commit( \((initial|amend)\))?|revert)$/;
const COPIED_WORK = /^cherry-pick$|\((pick|reword|edit|continue|cherry-pick)\)$/;
const FOLDED_WORK = /\((fixup|squash)\)$/;
const CONCLUSION = /^commit|\(continue\)$/;

/** Walks HEAD's moves since the last event, keeping the agent's commits out of the baseline and letting all else in. */
export async function retrace(known: History, input: HistoryInput): Promise<Followed> {
  const { head, now } = input;
  const history = await usableHistory(known, input);
  const moves = history.head ? await input.commits.movesBetween(history.head, head, history.lookedAt) : [];
  let progress: Progress = {
    ...withSiblings(history, input.siblings),
    overrides: new Map(history.overrides),
    replacedFiles: false,
    committed: [],
  };
  for (const move of moves) {
    if (move.from !== move.to) progress = await afterMove(progress, move, input);
  }

  const overrides = progress.overrides ?? (await overridesAt(head.commit, progress.commits, input));
  const merging = await whileMerging(head, overrides, progress.commits, input);
  const mergeChanged = head.incoming?.commit !== history.head?.incoming?.commit;
  const { movement } = standStill(known, head, now);
  return {
    history: {
      head,
      lookedAt: now,
      overrides: [...overrides],
      merging,
      commits: Object.fromEntries(Object.entries(progress.commits).slice(-MAX_REMEMBERED)),
      subjects: progress.subjects.slice(-MAX_REMEMBERED),
    },
    movement: {
      from: movement.from,
      moves,
      replacedFiles: movement.replacedFiles || progress.replacedFiles || mergeChanged || history !== known,
      committed: new Set(progress.committed),
      arrived: new Set(mergeChanged ? merging?.map(([path]) => path) : []),
    },
  };
}

/** What the session committed in other work trees is its own work too, when that is merged or picked. */
function withSiblings(history: History, siblings: readonly History[]): History {
  const all = [...siblings, history];
  const commits = Object.fromEntries(all.flatMap((each) => Object.entries(each.commits)));
  return { ...history, commits, subjects: [...new Set(all.flatMap(({ subjects }) => subjects))] };
}

async function afterMove(progress: Progress, move: Move, input: HistoryInput): Promise<Progress> {
  const { to, action } = move;
  const merging = CONCLUSION.test(action) ? progress.merging : undefined;
  if (to && (merging || (await isWork(move, progress, input)))) {
    return afterCommit({ ...progress, merging }, { ...move, to }, input);
  }
  const mayKeepFiles = action === 'reset' || (action === 'moved' && move.from && !input.betweenTurns);
  const overrides = to && mayKeepFiles ? await afterReset(progress, { ...move, to }, input) : undefined;
  return { ...progress, overrides, merging: undefined, replacedFiles: true };
}

async function isWork({ action, detail, from, to }: Move, { subjects }: Progress, { commits }: HistoryInput) {
  if (NEW_WORK.test(action)) return true;
  if (FOLDED_WORK.test(action)) return subjects.length > 0;
  if (COPIED_WORK.test(action) && subjects.includes(detail)) return true;
  return action.endsWith('(reword)') && to !== undefined && (await commits.pathsBetween(from, to)).length === 0;
}

async function afterCommit(progress: Progress, move: Move & { to: string }, input: HistoryInput): Promise<Progress> {
  const { commits, subjects, merging } = progress;
  const isCopy = !move.action.startsWith('commit') && move.action !== 'revert';
  const accepts = input.betweenTurns && !isCopy;
  const paths = await pathsOf(move, accepts, input);

  const start = progress.overrides ?? (await overridesAt(move.from, commits, input));
  const overrides = new Map([...start, ...(merging ?? [])]);
  for (const path of paths) {
    if (accepts) overrides.delete(path);
    else overrides.set(path, sourceOf({ commit: move.from ?? null, overrides }, path));
  }
  const isNewSubject = !accepts && !merging && !subjects.includes(move.detail);
  return {
    ...progress,
    overrides,
    merging: undefined,
    commits: { ...commits, [move.to]: saveOverrides(input.texts, overrides, move.from && commits[move.from]) },
    subjects: isNewSubject ? [...subjects, move.detail] : subjects,
    replacedFiles: progress.replacedFiles || accepts || isCopy,
    committed: isCopy || merging ? progress.committed : [...progress.committed, ...paths],
  };
}

/** A person who amends a commit has seen all of it. */
async function pathsOf({ action, from, to }: Move & { to: string }, byPerson: boolean, { commits }: HistoryInput) {
  return commits.pathsBetween(byPerson && action === 'commit (amend)' ? await commits.commitOf(`${to}^`) : from, to);
}

/** A move that leaves a file on disk alone only commits or uncommits it, so the file keeps its baseline. */
async function afterReset(progress: Progress, { from, to }: Move & { to: string }, input: HistoryInput) {
  const old = {
    commit: from ?? null,
    overrides: progress.overrides ?? (await overridesAt(from, progress.commits, input)),
  };
  const overrides = new Map(await overridesAt(to, progress.commits, input));
  for (const path of await input.commits.pathsBetween(from, to)) {
    if (input.disk.changedAt(path) < progress.lookedAt) overrides.set(path, sourceOf(old, path));
  }
  return overrides;
}
