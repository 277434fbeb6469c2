import { join } from 'node:path';
import { lazy } from '../core/lazy.ts';
import type { Cache } from './cache.ts';
import { type Content, decode, readContent, stampOf } from './files.ts';
import { exists, type Repo } from './repo.ts';

export interface GitOptions {
  input?: string;
  /** The highest exit code that still is an answer, as 1 is for `check-ignore`. */
  maxExit?: number;
}

/** For a command that has no deadline of its own. */
const PATIENCE_MS = 60_000;
/** How the modes of regular files begin. */
const FILE_MODE = '100';
/** Of git's own variables, these pass: a commit hook gets its index in one, and CI its safe directories in others. */
const INHERITED = /^GIT_(INDEX_FILE|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_\d+|VALUE_\d+))$/;
/** A file-system monitor is a program that the repository's configuration names. */
const SAFE_OPTIONS = ['-c', 'core.fsmonitor=false', '--no-optional-locks'];

export class GitTooSlow extends Error {}

/** Runs git in the repository, never taking a lock. Rejects with git's own message. */
export async function git(repo: Repo, args: string[], options?: GitOptions): Promise<string> {
  return (await run(repo, args, options)).toString();
}

/** Blocks until git ends: setting up streams for it would take longer than git does. */
async function run(repo: Repo, args: string[], { input, maxExit = 0 }: GitOptions = {}): Promise<Buffer> {
  const { spawnSync } = await import('node:child_process');
  const { status, stdout, stderr, error } = spawnSync('git', [...SAFE_OPTIONS, ...args], {
    cwd: repo.root,
    env: environment(),
    input,
    timeout: repo.deadline === undefined ? PATIENCE_MS : Math.max(1, repo.deadline - Date.now()),
    maxBuffer: Infinity,
    windowsHide: true,
  });
  const code = (error as NodeJS.ErrnoException | undefined)?.code;
  if (code === 'ENOENT') throw new Error('git is not installed, or not on PATH');
  if (code === 'ETIMEDOUT') {
    throw new GitTooSlow('git is too slow here; time `git status`, and look for a slow filter in .gitattributes');
  }
  if (status !== null && status <= maxExit) return stdout;
  if (stderr?.includes('dubious ownership')) {
    const fix = `git config --global --add safe.directory ${repo.root}`;
    throw new Error(`git refuses another user's repository; to trust it: ${fix}`);
  }
  throw new Error(stderr?.toString().trim() || error?.message || `git ${args[0]} exited with ${status}`);
}

const environment = lazy(() =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_') || INHERITED.test(name))),
);

/** The commit that a revision names, if there is one. */
export async function commitOf(repo: Repo, revision: string): Promise<string | undefined> {
  const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`];
  return (await git(repo, args, { maxExit: 1 })).trim() || undefined;
}

/** Reads blobs by id or as `commit:path`, all with one process. */
export async function readBlobs(repo: Repo, names: readonly string[]): Promise<Content[]> {
  if (names.length === 0) return [];
  // A name with a line break cannot be asked for; it reads as missing.
  const input = names.map((name) => `${name.replaceAll('\n', ' ')}\n`).join('');
  const output = await run(repo, ['cat-file', '--batch'], { input });
  let at = 0;
  return names.map(() => {
    const headerEnd = output.indexOf('\n', at);
    const [, type, size] = /^[0-9a-f]+ (\w+) (\d+)$/.exec(output.toString('utf8', at, headerEnd)) ?? [];
    at = headerEnd + 1;
    if (!size) return null;
    const bytes = output.subarray(at, at + Number(size));
    at += bytes.length + 1;
    return type === 'blob' ? decode(bytes) : null;
  });
}

/** Paths that differ from HEAD in the index or the work tree, untracked ones included. */
export async function dirtyPaths(repo: Repo, cache?: Cache): Promise<string[]> {
  const args = ['status', '--porcelain', '-z', '--untracked-files=all', '--no-renames', '--ignore-submodules=all'];
  const [status, hidden] = await Promise.all([git(repo, args), hiddenChanges(repo, cache)]);
  const paths = records(status).map((entry) => entry.slice(3));
  // A nested repository is listed as a folder.
  return [...new Set([...paths, ...hidden])].filter((path) => !path.endsWith('/'));
}

/** The changed files that `git status` has been told not to look at, by `--assume-unchanged` or `--skip-worktree`. */
async function hiddenChanges(repo: Repo, cache: Cache | undefined): Promise<string[]> {
  const stamp = stampOf(join(repo.gitDir, 'index'));
  const known = cache?.get<{ stamp: string; paths: string[] }>('hidden');
  const paths = known?.stamp === stamp ? known.paths : await hiddenPaths(repo);
  if (paths !== known?.paths) cache?.set('hidden', { stamp, paths });
  const staged = await readBlobs(
    repo,
    paths.map((path) => `:0:${path}`),
  );
  return paths.filter((path, index) => {
    const content = readContent(join(repo.root, path));
    return (content === null || typeof content === 'string') && content !== staged[index];
  });
}

/** A sparse checkout marks the files that it leaves out in the same way. */
async function hiddenPaths(repo: Repo): Promise<string[]> {
  const marked = records(await git(repo, ['ls-files', '-v', '-z'])).filter((entry) => /^[a-zS]/.test(entry));
  const isSparse = marked.length > 0 && exists(join(repo.gitDir, 'info/sparse-checkout'));
  return marked.map((entry) => entry.slice(2)).filter((path) => !isSparse || exists(join(repo.root, path)));
}

/** Paths that differ between two commits. Without `from`, every path of `to`. */
export async function pathsBetween(repo: Repo, from: string | undefined, to: string): Promise<string[]> {
  if (from) return diffPaths(repo, ['diff-tree', '-r', from, to]);
  const entries = records(await git(repo, ['ls-tree', '-r', '-z', to]));
  return entries.filter((entry) => entry.startsWith(FILE_MODE)).map((entry) => entry.slice(entry.indexOf('\t') + 1));
}

/** The files that a diff command names. Links are left out: git would give their targets for their text. */
export async function diffPaths(repo: Repo, [command = '', ...args]: string[]): Promise<string[]> {
  const output = await git(repo, [command, '--raw', '-z', '--no-renames', ...args]);
  const entries = [...output.matchAll(/:(\d+) (\d+) [^\0]*\0([^\0]*)\0/g)];
  return entries.flatMap(([, old, now, path = '']) =>
    old?.startsWith(FILE_MODE) || now?.startsWith(FILE_MODE) ? path : [],
  );
}

export async function ignoredAmong(repo: Repo, paths: readonly string[]): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  const input = paths.map((path) => `./${path}\0`).join('');
  const ignored = records(await git(repo, ['check-ignore', '-z', '--stdin'], { input, maxExit: 1 }));
  return new Set(ignored.map((path) => path.slice(2)));
}

/** Splits the output of a command that was run with `-z`. */
export function records(output: string): string[] {
  return output.split('\0').filter(Boolean);
}
