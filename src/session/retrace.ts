import { join } from 'node:path';
import { statOf } from '../workspace/files.ts';
import { commitOf, fatesBetween, git, pathsBetween } from '../workspace/git.ts';
import { type Head, type Move, movesBetween } from '../workspace/head.ts';
import type { Repo } from '../workspace/repo.ts';
import { pinnedTo, recipeIn, type View } from './baseline.ts';
import type { History, Movement, ViewShelf } from './history.ts';

interface Trail {
  repo: Repo;
  history: History;
  shelf: ViewShelf;
  movement: Movement;
  betweenTurns: boolean;
}

const MAX_REMEMBERED = 100;
const NEW_WORK = /^(commit( \((initial|amend)\))?|revert)$/;
const COPIED_WORK = /^cherry-pick$|\((pick|reword|edit|continue|cherry-pick)\)$/;
const FOLDED_WORK = /\((fixup|squash)\)$/;
const CONCLUSION = /^commit|\(continue\)$/;

/** Walks HEAD's moves since the last event, keeping the agent's commits out of the baseline and letting all else in. */
export async function retrace(trail: Trail, head: Head): Promise<void> {
  const { repo, history, shelf, movement } = trail;
  // Unset after a move to somewhere else, until it is needed: a long rebase passes many commits.
  let view: View | undefined = shelf.load(history.view);
  let merging = history.merging ? shelf.load(history.merging) : undefined;

  for (const move of history.head ? await movesBetween(repo, history.head, head) : []) {
    const { from, to, action } = move;
    noteEvent(movement, move);
    if (from === to) continue;
    if (action === 'revert' || action === 'reset') movement.reverted = true;
    const concluded = CONCLUSION.test(action) ? merging : undefined;
    merging = undefined;
    if (to && (concluded || isWork(move, history) || (await onlyRewords(repo, move)))) {
      const start: View = new Map([...(view ?? (await viewAt(trail, from))), ...(concluded ?? [])]);
      view = await afterCommit(trail, start, { ...move, to }, concluded !== undefined);
      history.views[to] = shelf.save(view);
    } else {
      movement.displaced = true;
      view = action === 'reset' && to ? await afterReset(trail, view, from, to) : undefined;
    }
  }

  view ??= await viewAt(trail, head.commit);
  history.view = shelf.save(view);
  merging = head.incoming && (await whileMerging(trail, view, head.commit, head.incoming));
  history.merging = merging && shelf.save(merging);
  if (head.incoming?.commit !== history.head?.incoming?.commit) {
    movement.displaced = true;
    for (const path of merging?.keys() ?? []) movement.arrived.add(path);
  }
  history.views = Object.fromEntries(Object.entries(history.views).slice(-MAX_REMEMBERED));
  history.subjects = history.subjects.slice(-MAX_REMEMBERED);
}

function isWork({ action, detail }: Move, { subjects }: History): boolean {
  if (COPIED_WORK.test(action)) return subjects.includes(detail);
  return NEW_WORK.test(action) || (FOLDED_WORK.test(action) && subjects.length > 0);
}

async function onlyRewords(repo: Repo, { action, from, to }: Move): Promise<boolean> {
  return action.endsWith('(reword)') && to !== undefined && (await pathsBetween(repo, from, to)).length === 0;
}

function noteEvent({ events }: Movement, { action, detail }: Move): void {
  const [, left, entered] = /^moving from (\S+) to (\S+)$/.exec(detail) ?? [];
  if (action.startsWith('commit')) events.push({ kind: 'commit', name: detail });
  else if (action === 'checkout' && entered && entered !== left) events.push({ kind: 'branch', name: entered });
}

async function afterCommit(trail: Trail, view: View, move: Move & { to: string }, isMerge: boolean): Promise<View> {
  const { repo, history, movement, betweenTurns } = trail;
  const isCopy = !move.action.startsWith('commit') && move.action !== 'revert';
  const accepts = betweenTurns && !isCopy;
  // Whoever amends a commit has seen all of it.
  const from = accepts && move.action === 'commit (amend)' ? await commitOf(repo, `${move.to}^`) : move.from;
  for (const path of await pathsBetween(repo, from, move.to)) {
    if (accepts) view.delete(path);
    else view.set(path, recipeIn(view, move.from, path));
    if (!isCopy && !isMerge) movement.committed.add(path);
  }
  if (accepts) movement.displaced = true;
  else if (!isMerge && !history.subjects.includes(move.detail)) history.subjects.push(move.detail);
  return view;
}

/** A reset that leaves a file on disk alone only uncommits it, so the file keeps its baseline. */
async function afterReset(trail: Trail, known: View | undefined, from: string | undefined, to: string): Promise<View> {
  const old = known ?? (await viewAt(trail, from));
  const view = await viewAt(trail, to);
  for (const path of await pathsBetween(trail.repo, from, to)) {
    const changedAt = statOf(join(trail.repo.root, path))?.ctimeMs ?? Infinity;
    if (changedAt < (trail.history.lookedAt ?? 0)) view.set(path, recipeIn(old, from, path));
  }
  return view;
}

/** The view at any commit: the agent's work in its ancestors, undone on top of whatever has come since. */
async function viewAt({ repo, history, shelf }: Trail, commit: string | undefined): Promise<View> {
  if (!commit || commit in history.views) return shelf.load(commit && history.views[commit]);
  const view: View = new Map();
  for (const ancestor of await nearestAncestors(repo, Object.keys(history.views), commit)) {
    const own = shelf.load(history.views[ancestor]);
    const since = own.size > 0 ? await fatesBetween(repo, ancestor, commit) : new Map<string, string>();
    for (const [path, recipe] of own) {
      const now = since.get(path);
      if (now === undefined) view.set(path, recipe);
      else
        view.set(now, {
          ours: recipeIn(view, commit, now),
          base: pinnedTo(path, ancestor),
          theirs: pinnedTo(path, recipe),
        });
    }
  }
  return view;
}

async function nearestAncestors(repo: Repo, candidates: string[], commit: string): Promise<string[]> {
  if (candidates.length === 0) return [];
  const elsewhere = new Set(lines(await git(repo, ['rev-list', '--ignore-missing', ...candidates, '--not', commit])));
  const existing = lines(await git(repo, ['rev-list', '--ignore-missing', '--no-walk', ...candidates]));
  const ancestors = existing.filter((candidate) => !elsewhere.has(candidate));
  return ancestors.length > 1 ? lines(await git(repo, ['merge-base', '--independent', ...ancestors])) : ancestors;
}

/** What an unconcluded merge brings is in the work tree but not in HEAD, so it is merged into the baseline as well. */
async function whileMerging(
  trail: Trail,
  view: View,
  head: string | undefined,
  incoming: NonNullable<Head['incoming']>,
): Promise<View> {
  const { repo } = trail;
  const merging: View = new Map();
  if (!head || !(await commitOf(repo, incoming.commit))) return merging;
  const fork = incoming.alone
    ? await commitOf(repo, `${incoming.commit}^`)
    : lines(await git(repo, ['merge-base', head, incoming.commit], { maxExit: 1 }))[0];
  const [atFork, atIncoming] = [await viewAt(trail, fork), await viewAt(trail, incoming.commit)];
  for (const path of await pathsBetween(repo, fork, incoming.commit)) {
    merging.set(path, {
      ours: recipeIn(view, head, path),
      base: recipeIn(atFork, fork, path),
      theirs: recipeIn(atIncoming, incoming.commit, path),
    });
  }
  return merging;
}

function lines(output: string): string[] {
  return output.split('\n').filter(Boolean);
}
