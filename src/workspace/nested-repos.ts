import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isVendored } from '../core/roles.ts';
import { readOwn } from './files.ts';
import { type Repo, repoAt } from './repo.ts';

const MAX_DEPTH = 3;
const MAX_FOLDERS = 300;

/** A repository's submodules that are checked out, and theirs. */
export function submodulesOf({ root }: Repo): Repo[] {
  const listed = readOwn(join(root, '.gitmodules'))?.matchAll(/^\s*path\s*=\s*"?(.+?)"?\s*$/gm) ?? [];
  const paths = Array.from(listed, ([, path = '']) => path).filter((path) => !isVendored(`${path}/`));
  const inside = paths
    .flatMap((path) => repoAt(join(root, path)) ?? [])
    .filter((repo) => repo.root.startsWith(root) && repo.root !== root);
  return inside.flatMap((repo) => [repo, ...submodulesOf(repo)]);
}

/** The repositories near the top of a folder that is in none itself, the nearest first. */
export function reposBelow(top: string): Repo[] {
  const repos: Repo[] = [];
  const queue = [{ folder: top, depth: 0 }];
  for (const [index, { folder, depth }] of queue.entries()) {
    if (index >= MAX_FOLDERS) break;
    const repo = repoAt(folder);
    if (repo) repos.push(repo);
    else if (depth < MAX_DEPTH) queue.push(...foldersIn(folder).map((inner) => ({ folder: inner, depth: depth + 1 })));
  }
  return repos;
}

function foldersIn(folder: string): string[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
    return entries.flatMap(({ name }) => (name.startsWith('.') || isVendored(`${name}/`) ? [] : join(folder, name)));
  } catch {
    return [];
  }
}
