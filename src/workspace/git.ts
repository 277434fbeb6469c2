import { join } from 'node:path';
import type { Cache } from './cache.ts';
import { type Content, decode, readContent, stampOf } from './files.ts';
import { exists, type Repo } from './repo.ts';

export interface GitOptions {
  input?: string;
  /** The highest exit code that still is an answer, as 1 is for `check-ignore`. */
  maxExit?: number;
}

const STALL_MS = 20_000;
/** How the modes of regular files begin. */
const FILE_MODE = '100';
/** simple-git drops git's own variables. A commit hook gets its index in one, and CI its safe directories in others. */
const INHERITED = /^GIT_(INDEX_FILE|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_\d+|VALUE_\d+))$/;

export class GitTooSlow extends Error {}

/** Runs git in the repository, never taking a lock. Rejects with git's own message. */
export async function git(repo: Repo, args: string[], options?: GitOptions): Promise<string> {
  return (await run(repo, args, options)).toString();
}

async function run(repo: Repo, args: string[], { input, maxExit = 0 }: GitOptions = {}): Promise<Buffer> {
  const { simpleGit } = await import('simple-git');
  const patienceMs = repo.deadline === undefined ? STALL_MS : Math.max(1, repo.deadline - Date.now());
  return new Promise((resolve, reject) => {
    // simple-git stops a stalled git, but then waits for any filter that git has started.
    if (repo.deadline !== undefined) setTimeout(() => reject(tooSlow()), patienceMs + 1).unref();
    simpleGit({
      baseDir: repo.root,
      // A file-system monitor is a program that the repository's configuration names.
      config: ['core.fsmonitor=false'],
      unsafe: { allowUnsafeFsMonitor: true },
      allowEnvironment: Object.keys(process.env).filter((name) => name.startsWith('GIT_') && INHERITED.test(name)),
      // What the person's own environment configures is theirs to decide.
      allowConfig: ['*'],
      completion: { onClose: true, onExit: false },
      timeout: { block: patienceMs },
      input: () => input,
      // The one place where simple-git hands over raw bytes together with the exit code.
      errors(error, { exitCode, stdOut }) {
        if (exitCode < 0 || exitCode > maxExit) return error ?? new Error(`git ${args[0]} exited with ${exitCode}`);
        resolve(Buffer.concat(stdOut));
        return undefined;
      },
    })
      .raw(['--no-optional-locks', ...args])
      .catch((error: Error) => reject(explained(error, repo)));
  });
}

function explained(error: Error, { root }: Repo): Error {
  if (error.message.includes('ENOENT')) return new Error('git is not installed, or not on PATH');
  if (error.message.includes('block timeout')) return tooSlow();
  if (!error.message.includes('dubious ownership')) return error;
  return new Error(
    `git refuses another user's repository; to trust it: git config --global --add safe.directory ${root}`,
  );
}

function tooSlow(): Error {
  return new GitTooSlow('git is too slow here; time `git status`, and look for a slow filter in .gitattributes');
}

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
