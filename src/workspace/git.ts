import { type Content, decode } from './files.ts';
import type { Repo } from './repo.ts';

export interface GitOptions {
  input?: string;
  /** The highest exit code that still is an answer, as 1 is for `check-ignore`. */
  maxExit?: number;
}

const STALL_MS = 20_000;
/** How the modes of regular files begin. */
const FILE_MODE = '100';
/** simple-git drops git's own variables. A commit hook gets its index in one, and CI its safe directories in others. */
const INHERITED = ['GIT_INDEX_FILE', 'GIT_CONFIG_GLOBAL', 'GIT_CONFIG_SYSTEM', 'GIT_CONFIG_NOSYSTEM'];

/** Runs git in the repository, never taking a lock. Rejects with git's own message. */
export async function git(repo: Repo, args: string[], options?: GitOptions): Promise<string> {
  return (await run(repo, args, options)).toString();
}

async function run(repo: Repo, args: string[], { input, maxExit = 0 }: GitOptions = {}): Promise<Buffer> {
  const { simpleGit } = await import('simple-git');
  return new Promise((resolve, reject) => {
    simpleGit({
      baseDir: repo.root,
      // A file-system monitor is a program that the repository's configuration names.
      config: ['core.fsmonitor=false'],
      unsafe: { allowUnsafeFsMonitor: true },
      allowEnvironment: INHERITED,
      completion: { onClose: true, onExit: false },
      timeout: { block: STALL_MS },
      input: () => input,
      // The one place where simple-git hands over raw bytes together with the exit code.
      errors(error, { exitCode, stdOut }) {
        if (exitCode < 0 || exitCode > maxExit) return error ?? new Error(`git ${args[0]} exited with ${exitCode}`);
        resolve(Buffer.concat(stdOut));
        return undefined;
      },
    })
      .raw(['--no-optional-locks', ...args])
      .catch((error: Error) => reject(error.message.includes('ENOENT') ? new Error('git is not installed') : error));
  });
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
export async function dirtyPaths(repo: Repo): Promise<string[]> {
  const args = ['status', '--porcelain', '-z', '--untracked-files=all', '--no-renames', '--ignore-submodules=all'];
  const paths = records(await git(repo, args)).map((entry) => entry.slice(3));
  // A nested repository is listed as a folder.
  return [...new Set(paths)].filter((path) => !path.endsWith('/'));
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
