import { join } from 'node:path';
import { git, ignoredAmong } from '../../workspace/git.ts';
import { exists, type Repo } from '../../workspace/repo.ts';
import { readUserFile, writeUserFile } from '../../workspace/user-file.ts';
import type { Place } from './places.ts';

// Keeps settings that hold paths of this machine out of git, through the clone's own list of ignored files.

const MARK = '# Vigía: holds paths of this machine';

export async function isTracked(repo: Repo, { name }: Place): Promise<boolean> {
  return (await git(repo, ['ls-files', '--', name])) !== '';
}

/** Whether a file in the repository is one person's. One that the client has only for teams is, if git ignores it. */
export async function isPersonal(repo: Repo, place: Place): Promise<boolean> {
  if (place.scope !== 'local' || (await isTracked(repo, place))) return false;
  const { local, shared } = place.client.files;
  return local !== shared || !exists(place.path) || isIgnored(repo, place);
}

export async function keepOutOfGit(repo: Repo, place: Place): Promise<void> {
  if (await isIgnored(repo, place)) return;
  const text = readUserFile(excludeFile(repo)) ?? '';
  const lineEnd = text === '' || text.endsWith('\n') ? '' : '\n';
  if (!text.includes(linesFor(place))) writeUserFile(excludeFile(repo), text + lineEnd + linesFor(place));
}

export function letIntoGit(repo: Repo, place: Place): void {
  const text = readUserFile(excludeFile(repo));
  if (text?.includes(linesFor(place))) writeUserFile(excludeFile(repo), text.replace(linesFor(place), ''));
}

export async function isIgnored(repo: Repo, { name }: Place): Promise<boolean> {
  return (await ignoredAmong(repo, [name])).size > 0;
}

function excludeFile({ commonDir }: Repo): string {
  return join(commonDir, 'info/exclude');
}

function linesFor({ name }: Place): string {
  return `${MARK}\n/${name}\n`;
}
