import { renameSync } from 'node:fs';
import { hash } from '../../core/text.ts';
import { ensureFolder, readOwn, setAsideUnless, statOf, writeOwn } from '../../workspace/files.ts';
import { exists, type Repo, realPath } from '../../workspace/repo.ts';
import { stateFolder } from '../../workspace/user-state.ts';

// Records lie outside the project, whose folder gets zipped and copied into images.

const folders = new WeakMap<Repo, string>();

/** Holds a folder for each repository. */
export function observerFolder(): string {
  return `${stateFolder()}/observer`;
}

/** Shared by a repository's worktrees. It follows a repository that was moved, and a copy starts with none. */
export function folderOf(repo: Repo): string {
  const known = folders.get(repo);
  if (known) return known;
  const folder = folderFor(realPath(repo.commonDir));
  const formerPlace = statOf(folder) ? undefined : readOwn(placeFile(repo));
  if (formerPlace && !exists(formerPlace) && statOf(folderFor(formerPlace))?.isDirectory()) {
    renameSync(folderFor(formerPlace), folder);
    notePlace(repo);
  }
  folders.set(repo, folder);
  return folder;
}

export function makeFolder(repo: Repo): void {
  if (statOf(folderOf(repo))?.isDirectory()) return;
  setAsideUnless('folder', folderOf(repo));
  ensureFolder(folderOf(repo));
  notePlace(repo);
}

function folderFor(commonDir: string): string {
  return `${observerFolder()}/${hash(commonDir)}`;
}

function notePlace(repo: Repo): void {
  ensureFolder(`${repo.commonDir}/vigia`);
  writeOwn(placeFile(repo), realPath(repo.commonDir));
}

function placeFile({ commonDir }: Repo): string {
  return `${commonDir}/vigia/observed-at`;
}
