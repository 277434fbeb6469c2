import type { Commits } from '../session/ports.ts';
import { commitOf, git, pathsBetween } from './git.ts';
import { movesBetween } from './reflog.ts';
import type { Repo } from './repo.ts';

export function commitsOf(repo: Repo): Commits {
  const lines = async (...args: string[]) => (await git(repo, args, { maxExit: 1 })).split('\n').filter(Boolean);
  return {
    movesBetween: (old, now, since) => movesBetween(repo, old, now, since),
    commitOf: (revision) => commitOf(repo, revision),
    pathsBetween: (from, to) => pathsBetween(repo, from, to),
    mergeBase: async (one, other) => (await lines('merge-base', one, other))[0],

    async nearestAncestors(candidates, commit) {
      if (candidates.length === 0) return [];
      const elsewhere = new Set(await lines('rev-list', '--ignore-missing', ...candidates, '--not', commit));
      const existing = await lines('rev-list', '--ignore-missing', '--no-walk', ...candidates);
      const ancestors = existing.filter((candidate) => !elsewhere.has(candidate));
      return ancestors.length > 1 ? lines('merge-base', '--independent', ...ancestors) : ancestors;
    },

    async renamesBetween(from, to) {
      const output = await git(repo, ['diff-tree', '-r', '-z', '--name-status', '--find-renames', from, to]);
      const entries = [...output.matchAll(/R\d+\0([^\0]*)\0([^\0]*)\0|[A-Z]\0([^\0]*)\0/g)];
      return new Map(entries.map(([, old, now, path = '']) => [old ?? path, now ?? path]));
    },
  };
}
