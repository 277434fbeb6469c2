import { dirname, join } from 'node:path';
import { ensureFolder, readOwn, statOf, writeOwn } from './files.ts';
import type { Repo } from './repo.ts';

/** A file of `.vigia/`. Where that name is someone else's file or link, the git directory has it. */
export function localPath({ root, gitDir }: Repo, name: string): string {
  const folder = join(root, '.vigia');
  const isTaken = statOf(folder)?.isDirectory() === false;
  return join(isTaken ? join(gitDir, 'vigia') : folder, name);
}

export function readLocal(repo: Repo, name: string): string {
  return readOwn(localPath(repo, name)) ?? '';
}

export function writableLocalPath(repo: Repo, name: string): string {
  const path = localPath(repo, name);
  const ignore = join(dirname(path), '.gitignore');
  if (statOf(ignore)) return path;
  ensureFolder(dirname(path));
  writeOwn(ignore, '*\n');
  return path;
}
