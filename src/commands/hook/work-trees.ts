import { dirname, resolve, sep } from 'node:path';
import { groupBy } from '../../core/collections.ts';
import type { Edit, HookEvent } from '../../core/event.ts';
import { foldersEntered } from '../../session/attribution/commands.ts';
import { reposBelow, submodulesOf } from '../../workspace/nested-repos.ts';
import { findRepo, type Repo, realPath, repoAt, repoPath } from '../../workspace/repo.ts';
import { isKnownTo, siblingsOf } from '../../workspace/sessions.ts';

/** Each costs a git process. Past this, a repository is watched once the agent has edited or entered it. */
const MAX_UNVISITED = 16;

export interface WorkTreeEdits {
  repo: Repo;
  /** With paths as git spells them. */
  edits: Edit[];
}

/** The work trees in which an event can have something to see. The one that it came from is first. */
export function workTreesOf(event: HookEvent): WorkTreeEdits[] {
  if ('edits' in event && event.edits.length > 0) return editedTrees(event.cwd, event.edits);
  const cwd = realPath(resolve(event.cwd));
  const own = findRepo(cwd);
  if (event.kind.startsWith('before-') || event.kind === 'plan') return own ? [{ repo: own, edits: [] }] : [];

  const home = projectFolder(cwd);
  const top = home === cwd ? own : findRepo(home);
  const roots = top ? [top] : reposBelow(home);
  const nearby = roots.flatMap((repo) => [repo, ...submodulesOf(repo)]);
  const watched = nearby.filter((repo, index) => index < MAX_UNVISITED || isKnownTo(repo, event.session));
  const all = [...(own ? [own] : []), ...watched, ...otherTrees(event, own ? [own, ...watched] : watched, cwd)];
  // A subagent in a work tree of its own has no business in its parent's.
  const relevant = event.agent && own ? all.filter((repo) => repo === own || repo.commonDir !== own.commonDir) : all;
  return [...groupBy(relevant, ({ root }) => root).values()].flatMap(([repo]) => (repo ? { repo, edits: [] } : []));
}

/** The edited file decides: the agent may have changed folder, or entered another work tree. */
function editedTrees(cwd: string, edits: readonly Edit[]): WorkTreeEdits[] {
  const trees = new Map<string, WorkTreeEdits>();
  for (const edit of edits) {
    const absolute = realPath(resolve(cwd, edit.path));
    const repo = findRepo(dirname(absolute));
    const path = repo && repoPath(repo, absolute);
    if (path) trees.set(repo.root, { repo, edits: [...(trees.get(repo.root)?.edits ?? []), { ...edit, path }] });
  }
  return [...trees.values()];
}

/** Where the client was started. Claude Code's `cwd` follows the agent's `cd`. */
function projectFolder(cwd: string): string {
  const started = process.env.CLAUDE_PROJECT_DIR && realPath(process.env.CLAUDE_PROJECT_DIR);
  return started && cwd.startsWith(started + sep) ? started : cwd;
}

/** A command reaches the linked work trees that it enters. A turn's end and a hand-back reach all of the session's. */
function otherTrees(event: HookEvent, repos: readonly Repo[], cwd: string): Repo[] {
  if (event.kind !== 'shell') {
    return repos.flatMap((repo) => siblingsOf(repo, event.session)).flatMap(({ root }) => repoAt(root) ?? []);
  }
  const entered = foldersEntered(event.command ?? '').flatMap((folder) => findRepo(resolve(cwd, folder)) ?? []);
  return entered.filter(({ commonDir }) => repos.some((repo) => repo.commonDir === commonDir));
}
