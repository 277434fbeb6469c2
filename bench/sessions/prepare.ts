// Turns what happened in a session into steps that can be played on a real commit.
import { posix } from 'node:path';
import { commits, type Move, mayHaveWritten, movesOf, movesTheTree } from './commands.ts';
import { bestCommit, type History, pathsAt, readBlob } from './mirror.ts';
import type { Action, Command, Edit, Recorded, Talk } from './transcript.ts';

/** New texts by path. Null deletes. */
export type Writes = Record<string, string | null>;

export type Step = Recorded<
  Talk | (Command & { commits: boolean }) | { kind: 'edit'; path: string; before: string | null; after: string }
> & {
  /** Changes that the transcript shows only later, placed at the step that most likely made them. */
  writes: Writes;
  /** The same, for those that git brought in. */
  arrivals: Writes;
};

export interface Session {
  id: string;
  mirror: string;
  /** The folder that the repository was in, which commands and their output name. */
  root: string;
  commit: string;
  /** Where the agent first found a file different from that commit. */
  found: Writes;
  steps: Step[];
  /** Edits outside the repository, and a subagent's edits to a text that is not known. */
  editsLeftOut: number;
}

export function prepare(id: string, actions: Action[], history: History): Session {
  const { mirror } = history;
  const root = rootOf(actions, history.paths);
  const inside = (path: string) => pathInside(root, path);
  const firstSeen = firstTexts(actions, inside);
  const commit = bestCommit(history, firstSeen, actions[0]?.at ?? 0);
  const session: Session = { id, mirror, root, commit, found: {}, steps: [], editsLeftOut: 0 };
  const { steps, found } = session;

  const committed = new Set(pathsAt(mirror, commit));
  /** Each file's text, and the number of steps that had been taken when it was last known. */
  const known = new Map<string, { text: string | null; since: number }>();
  const know = (path: string, text: string | null) => known.set(path, { text, since: steps.length });

  function textOf(path: string): string | null {
    if (!known.has(path)) know(path, committed.has(path) ? readBlob(mirror, `${commit}:${path}`) : null);
    return known.get(path)?.text ?? null;
  }

  function see(path: string, text: string | null) {
    const last = known.get(path);
    if (last && last.text !== text) placeChange(steps.slice(last.since), path, text);
    if (!last && textOf(path) !== text) found[path] = text;
    know(path, text);
  }

  function edit(action: Recorded<Edit>) {
    const path = inside(action.path);
    if (path && action.before !== undefined) see(path, action.before);
    const before = path ? textOf(path) : null;
    const after = applied(action.change, before);
    if (!path || after === undefined) {
      session.editsLeftOut++;
      return;
    }
    const { change: _, ...rest } = action;
    steps.push({ ...rest, path, before, after, writes: {}, arrivals: {} });
    know(path, after);
  }

  function moved({ from, to }: Move): Writes {
    const [source, target] = [inside(from), to && inside(to)];
    const all = [...new Set([...committed, ...known.keys()])];
    const isFolder = target && all.some((path) => path.startsWith(`${target}/`));
    const destination = isFolder ? `${target}/${posix.basename(from)}` : target;
    const writes: Writes = {};
    for (const path of all.filter((path) => source && `${path}/`.startsWith(`${source}/`) && textOf(path) !== null)) {
      if (destination) writes[destination + path.slice(source?.length)] = textOf(path);
      writes[path] = null;
    }
    return writes;
  }

  function command(action: Recorded<Command>) {
    const writes: Writes = {};
    steps.push({ ...action, commits: commits(action), writes, arrivals: {} });
    for (const [path, text] of movesOf(action, action.cwd).flatMap((move) => Object.entries(moved(move)))) {
      writes[path] = text;
      know(path, text);
    }
  }

  for (const action of actions) {
    if (action.kind === 'edit') edit(action);
    else if (action.kind === 'command') command(action);
    else if (action.kind !== 'read') steps.push({ ...action, writes: {}, arrivals: {} });
    else if (inside(action.path)) see(posix.relative(root, action.path), action.text);
  }
  return session;
}

/** The folder under which most of the session's files have a path that the project has had. */
function rootOf(actions: Action[], paths: Set<string>): string {
  const votes = new Map<string, number>();
  for (const action of actions) {
    if (!('path' in action)) continue;
    const slash = [...action.path.matchAll(/\//g)].find(({ index }) => paths.has(action.path.slice(index + 1)));
    const root = slash && action.path.slice(0, slash.index);
    // Reading elsewhere is common, and editing is not.
    if (root) votes.set(root, (votes.get(root) ?? 0) + (action.kind === 'edit' ? actions.length : 1));
  }
  const [best] = [...votes].sort(([, a], [, b]) => b - a);
  return best?.[0] ?? actions[0]?.cwd ?? '/';
}

function pathInside(root: string, absolute: string): string | undefined {
  const path = posix.relative(root, absolute);
  return path === '' || /(^|\/)(\.\.|\.git|\.worktrees|node_modules)(\/|$)/.test(path) ? undefined : path;
}

function firstTexts(actions: Action[], inside: (path: string) => string | undefined): Map<string, string | null> {
  const first = new Map<string, string | null | undefined>();
  for (const action of actions) {
    if (!('path' in action)) continue;
    const path = inside(action.path);
    if (path && !first.has(path)) first.set(path, action.kind === 'read' ? action.text : action.before);
  }
  return new Map([...first].flatMap(([path, text]) => (text === undefined ? [] : [[path, text] as const])));
}

/** With no step to put it on, the change comes to light with the file's next edit, as it would for the hook. */
function placeChange(candidates: Step[], path: string, text: string | null) {
  const byGit = candidates.findLast((step) => step.kind === 'command' && movesTheTree(step));
  const byCommand = candidates.findLast((step) => step.kind === 'command' && mayHaveWritten(step, path));
  const byPerson = candidates.findLast((step) => step.kind === 'prompt');
  const step = byCommand ?? byPerson ?? candidates.findLast(({ kind }) => kind === 'command');
  if (byGit) byGit.arrivals[path] = text;
  else if (step) step.writes[path] = text;
}

function applied(change: Edit['change'], before: string | null): string | undefined {
  if ('content' in change) return change.content;
  let text = before ?? '';
  for (const { old_string: old, new_string: now, replace_all: everywhere } of change) {
    if (!text.includes(old)) return undefined;
    // The client takes the line break along with what it deletes.
    const search = now === '' && !old.endsWith('\n') && text.includes(`${old}\n`) ? `${old}\n` : old;
    text = everywhere ? text.replaceAll(search, () => now) : text.replace(search, () => now);
  }
  return text;
}
