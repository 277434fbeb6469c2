import {
  constants,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { baseName } from '../core/text.ts';
import { statOf } from '../workspace/files.ts';
import { git, records } from '../workspace/git.ts';
import { exists, realPath } from '../workspace/repo.ts';
import type { VerifyContext } from './context.ts';
import { withScratchFolder } from './tidy.ts';

const PACKAGES = 'node_modules';

/** The work tree again, in a place where its files can be swapped for other versions. */
export interface ScratchCopy {
  root: string;
  /** Runs `work` while these files have these texts. Null stands for no file. */
  withFiles<T>(texts: ReadonlyMap<string, string | null>, work: () => Promise<T>): Promise<T>;
}

/** Installed packages are linked, and no link leads to the real tree's own files. Other ignored folders are left out. */
export async function withScratchCopy<T>(
  { repo, snapshot }: VerifyContext,
  work: (copy: ScratchCopy) => Promise<T>,
): Promise<T> {
  const listing = await git(repo, ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']);
  const ignored = records(listing).filter((path) => !path.endsWith('/') || baseName(path.slice(0, -1)) === PACKAGES);
  // Packages that git is not told to ignore are installed all the same.
  const paths = [...snapshot.keys(), ...ignored].map((path) => path.replace(/((?:^|\/)node_modules)\/.*/, '$1'));

  return withScratchFolder((scratch) => {
    const root = join(scratch, 'tree');
    const copy = (path: string) => copyEntry(join(repo.root, path), join(root, path), { from: repo.root, to: root });
    for (const path of new Set(paths)) copy(path);
    const above = packagesAbove(dirname(repo.root));
    if (above) symlinkSync(above, join(scratch, PACKAGES), 'junction');

    const withFiles: ScratchCopy['withFiles'] = async (texts, inner) => {
      // A path that leads through a link would change the file at its other end.
      const own = [...texts].filter(([path]) => realPath(dirname(join(root, path))).startsWith(root));
      for (const [path, text] of own) replace(join(root, path), text);
      const result = await inner();
      for (const [path] of own) {
        replace(join(root, path), null);
        copy(path);
      }
      return result;
    };
    return work({ root, withFiles });
  });
}

interface Roots {
  from: string;
  to: string;
}

function copyEntry(source: string, target: string, roots: Roots): void {
  const stats = statOf(source);
  if (!stats) return;
  mkdirSync(dirname(target), { recursive: true });
  if (source.endsWith(sep + PACKAGES) && exists(realPath(source))) linkPackages(source, target, roots);
  else if (stats.isFile()) copyFileSync(source, target, constants.COPYFILE_FICLONE);
  else if (stats.isSymbolicLink()) symlinkSync(inCopy(resolve(dirname(source), readlinkSync(source)), roots), target);
  // A submodule.
  else if (stats.isDirectory()) symlinkSync(source, target, 'junction');
}

function linkPackages(source: string, target: string, roots: Roots): void {
  mkdirSync(target);
  // Tools would write into their caches through a link.
  for (const name of readdirSync(source).filter((each) => !/^\.(?:vite|cache)/.test(each))) {
    const [from, to] = [join(source, name), join(target, name)];
    if (name.startsWith('@')) linkPackages(from, to, roots);
    else symlinkSync(inCopy(realPath(from), roots), to, 'junction');
  }
}

/** Where a link of the real tree must lead in the copy. */
function inCopy(destination: string, { from, to }: Roots): string {
  const path = relative(from, destination);
  const isOwn = !path.startsWith('..') && !isAbsolute(path) && !path.split(sep).includes(PACKAGES);
  return isOwn ? join(to, path) : destination;
}

function packagesAbove(folder: string): string | undefined {
  if (exists(join(folder, PACKAGES))) return join(folder, PACKAGES);
  return folder === dirname(folder) ? undefined : packagesAbove(dirname(folder));
}

function replace(path: string, text: string | null): void {
  const mode = statOf(path)?.mode;
  rmSync(path, { force: true });
  if (text === null) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode });
}
