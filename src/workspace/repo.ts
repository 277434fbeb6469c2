import { readFileSync, realpathSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { UserError } from '../core/errors.ts';
import { statOf } from './files.ts';

export interface Repo {
  root: string;
  /** This worktree's git directory. */
  gitDir: string;
  /** The git directory that all worktrees share. */
  commonDir: string;
  /** When git must have answered. A client kills a hook that takes long, and tells nobody. */
  deadline?: number;
}

/** The repository that holds a folder, which need not exist any more. Asks no git: that would cost a process. */
export function findRepo(folder: string): Repo | undefined {
  for (let root = realPath(folder); ; root = dirname(root)) {
    const repo = repoAt(root);
    if (repo || root === dirname(root)) return repo;
  }
}

/** The repository whose root a folder is. */
export function repoAt(root: string): Repo | undefined {
  const dotGit = join(root, '.git');
  const entry = statOf(dotGit);
  const gitDir = entry?.isFile() ? resolve(root, pointerIn(dotGit).replace(/^gitdir: /, '')) : dotGit;
  if (!entry || !exists(join(gitDir, 'HEAD'))) return undefined;
  const link = join(gitDir, 'commondir');
  return { root, gitDir, commonDir: exists(link) ? resolve(gitDir, pointerIn(link)) : gitDir };
}

export function currentRepo(): Repo {
  const repo = findRepo(process.cwd());
  if (!repo) throw new UserError('not inside a git repository');
  return repo;
}

/** A path as git spells it: relative to the root, with forward slashes. Nothing for a path outside the work tree. */
export function repoPath(repo: Repo, absolute: string): string | undefined {
  const folder = dirname(absolute);
  const parts = relative(repo.root, join(realPath(folder), relative(folder, absolute))).split(sep);
  return parts[0] === '..' || parts.includes('.git') ? undefined : parts.join('/');
}

export function exists(path: string): boolean {
  return statOf(path) !== undefined;
}

/** Follows links, as far as the path exists. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    const parent = dirname(path);
    return parent === path ? path : join(realPath(parent), relative(parent, path));
  }
}

function pointerIn(file: string): string {
  return readFileSync(file, 'utf8').trim();
}
