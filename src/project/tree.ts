import { git, records } from '../workspace/git.ts';
import type { Repo } from '../workspace/repo.ts';

/** The files of a project, in a folder on disk. Paths are relative to it. */
export interface Tree {
  root: string;
  trackedPaths(): Promise<string[]>;
  /** The files of this name that are tracked or could be. */
  pathsNamed(name: string): Promise<string[]>;
}

export function treeOf(repo: Repo): Tree {
  const list = async (...args: string[]) => records(await git(repo, ['ls-files', '-z', ...args]));
  return {
    root: repo.root,
    trackedPaths: () => list(),
    pathsNamed: (name) => list('--cached', '--others', '--exclude-standard', '--', `:(glob)**/${name}`),
  };
}
