import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { git, ignoredAmong } from '../workspace/git.ts';
import { type Repo, repoPath } from '../workspace/repo.ts';
import { readUserFile, writeUserFile } from '../workspace/user-file.ts';
import type { Place } from './places.ts';

// Keeps settings that hold paths of this machine out of git, through the clone's own list of ignored files.

type File = Pick<Place, 'path'>;

export async function isTracked(repo: Repo, place: File): Promise<boolean> {
  const path = gitPath(repo, place);
  return path !== undefined && (await git(repo, ['ls-files', '--', path])) !== '';
}

/** Whether a file is one person's. Where the client has one file for both, a new or ignored one is. */
export async function isPersonal(repo: Repo, place: Place): Promise<boolean> {
  if (place.scope !== 'local' || (await isTracked(repo, place))) return false;
  const { local, shared } = place.client.files;
  return local !== shared || !existsSync(place.path) || isOutOfGit(repo, place);
}

export async function keepOutOfGit(repo: Repo, place: File): Promise<void> {
  if (await isOutOfGit(repo, place)) return;
  const text = readUserFile(excludeFile(repo)) ?? '';
  const lineEnd = text === '' || text.endsWith('\n') ? '' : '\n';
  if (!text.includes(linesFor(repo, place))) writeUserFile(excludeFile(repo), text + lineEnd + linesFor(repo, place));
}

export function letIntoGit(repo: Repo, place: File): void {
  const [text, lines] = [readUserFile(excludeFile(repo)), linesFor(repo, place)];
  if (text?.includes(lines)) writeUserFile(excludeFile(repo), text.replace(lines, ''));
}

async function isOutOfGit(repo: Repo, place: File): Promise<boolean> {
  const path = gitPath(repo, place);
  return path === undefined || (await ignoredAmong(repo, [path])).size > 0;
}

/** The file that is really written, through any link. Nothing if that is outside the repository. */
function gitPath(repo: Repo, { path }: File): string | undefined {
  return repoPath(repo, existsSync(path) ? realpathSync(path) : path);
}

function excludeFile({ commonDir }: Repo): string {
  return join(commonDir, 'info/exclude');
}

function linesFor(repo: Repo, place: File): string {
  return `# Vigía: holds paths of this machine\n/${gitPath(repo, place)}\n`;
}
