import { diffPaths, git, ignoredAmong, readBlobs, records } from '../workspace/git.ts';
import type { Repo } from '../workspace/repo.ts';

/** The files of a project, in a folder on disk. Paths are relative to it. */
export interface Tree {
  root: string;
  /** Texts that stand in for those on disk; nothing for a file that is to count as missing. */
  overrides?: ReadonlyMap<string, string | undefined>;
  trackedPaths(): Promise<string[]>;
  /** The files that are tracked or could be; with a name, only those of that name. */
  paths(name?: string): Promise<string[]>;
  /** Those of them that hold any of these texts. */
  pathsWith(texts: readonly string[]): Promise<string[]>;
  ignoresAny(paths: readonly string[]): Promise<boolean>;
}

export function treeOf(repo: Repo): Tree {
  const list = async (...args: string[]) => records(await git(repo, ['ls-files', '-z', ...args]));
  return {
    root: repo.root,
    trackedPaths: () => list(),
    paths: (name) => list('--cached', '--others', '--exclude-standard', ...(name ? ['--', `:(glob)**/${name}`] : [])),
    pathsWith: (texts) => grep(repo, texts, '--untracked'),
    // git refuses to answer for a path in a submodule or behind a link, and keeps neither.
    ignoresAny: (paths) =>
      ignoredAmong(repo, paths).then(
        (ignored) => ignored.size > 0,
        () => true,
      ),
  };
}

/** The work tree, with the staged text in place of each that differs from it. */
export async function stagedTree(repo: Repo): Promise<Tree> {
  const unstaged = await diffPaths(repo, ['diff']);
  const contents = await readBlobs(
    repo,
    unstaged.map((path) => `:0:${path}`),
  );
  const texts = contents.map((content) => (typeof content === 'string' ? content : undefined));
  const overrides = new Map(unstaged.map((path, index) => [path, texts[index]]));
  return { ...treeOf(repo), overrides, pathsWith: (words) => grep(repo, words, '--cached') };
}

/** `where` is an option of `git grep`, or a commit. */
export async function grep(repo: Repo, texts: readonly string[], where: string): Promise<string[]> {
  const input = texts.map((text) => `${text}\n`).join('');
  const args = ['grep', '-z', '-l', '-I', '-F', '--no-color', '--no-recurse-submodules', '-f', '-', where];
  return records(await git(repo, args, { input, maxExit: 1 }));
}
