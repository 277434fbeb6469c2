import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { lazy } from '../core/lazy.ts';
import { folderOf, foldersAbove, joinPath } from '../core/paths.ts';
import { baseName } from '../core/text.ts';
import { fileTypeOf } from '../languages/index.ts';
import { git, readBlobs } from '../workspace/git.ts';
import type { Repo } from '../workspace/repo.ts';
import { grep, type Tree, treeOf } from './tree.ts';

/** Files fetched with one git process, which bounds the memory that a large commit takes. */
const BATCH = 2000;
/** Files of no known type that checks read all the same. Any other is written empty. */
const SETTINGS = /(?:\.(?:ya?ml|toml|txt|cfg|work|sh|lock|sum|json|gitignore)|Pipfile)$/;

/** A scratch folder that holds one commit after another, so that history is judged among the files of its own day. */
export interface CommitCopy {
  /** Writes only what differs from the commit before. The tree holds until the next call. */
  moveTo(commit: string): Promise<Tree>;
  remove(): void;
}

interface Entry {
  path: string;
  blob: string;
  kind: 'file' | 'link' | 'gone';
}

export function commitCopy(repo: Repo): CommitCopy {
  const root = mkdtempSync(join(tmpdir(), 'vigia-'));
  const files = new Set<string>();
  /** Links and submodules are never written, nor is a path that would leave the folder or enter its git directory. */
  const links = new Set<string>();
  let held: string | undefined;

  function remove(path: string): void {
    rmSync(join(root, path), { force: true });
    for (const folder of foldersAbove(path).slice(0, -1)) {
      if (readdirSync(join(root, folder)).length > 0) return;
      rmSync(join(root, folder), { recursive: true });
    }
  }

  async function write(entries: readonly Entry[]): Promise<void> {
    const wanted = entries.filter(({ path }) => fileTypeOf(path) || SETTINGS.test(path)).map(({ blob }) => blob);
    const contents = await readBlobs(repo, wanted);
    const texts = new Map(wanted.map((blob, index) => [blob, contents[index]]));
    for (const folder of new Set(entries.map(({ path }) => folderOf(path))))
      mkdirSync(join(root, folder), { recursive: true });
    for (const { path, blob } of entries) {
      const text = texts.has(blob) ? texts.get(blob) : '';
      files.add(path);
      // What cannot be read in the commit must not pass for an empty file in the copy.
      writeFileSync(join(root, path), typeof text === 'string' ? text : '\0');
    }
  }

  const scratch: Repo = { root, gitDir: join(root, '.git'), commonDir: join(root, '.git') };
  const init = lazy(() => git(scratch, ['init', '--quiet']));
  /** By the commit's own `.gitignore` files. */
  const isIgnored = (paths: readonly string[]) => init().then(() => treeOf(scratch).ignoresAny(paths));

  return {
    async moveTo(commit) {
      const entries = await entriesBetween(repo, held, commit);
      held = commit;
      for (const { path, kind } of entries) {
        if (kind !== 'file' && files.delete(path)) remove(path);
        if (kind === 'link') links.add(path);
        else links.delete(path);
      }
      const changed = entries.filter(({ kind }) => kind === 'file');
      for (let at = 0; at < changed.length; at += BATCH) await write(changed.slice(at, at + BATCH));

      const isLinked = (path: string) => [path, ...foldersAbove(path)].some((each) => links.has(each));
      return {
        root,
        trackedPaths: async () => [...files].sort(),
        paths: async (name) => [...files].filter((path) => !name || baseName(path) === name).sort(),
        pathsWith: async (texts) => (await grep(repo, texts, commit)).map((match) => match.slice(commit.length + 1)),
        ignoresAny: async (paths) => paths.some(isLinked) || isIgnored(paths.filter((path) => !files.has(path))),
      };
    },
    remove: () => rmSync(root, { recursive: true, force: true }),
  };
}

/** What the later commit has at each path that differs. Without `from`, all that it has. */
async function entriesBetween(repo: Repo, from: string | undefined, to: string): Promise<Entry[]> {
  const earlier = from ?? (await git(repo, ['hash-object', '-t', 'tree', '--stdin'], { input: '' })).trim();
  const output = await git(repo, [
    'diff-tree',
    '-r',
    '--raw',
    '-z',
    '--no-renames',
    '--ignore-submodules=none',
    earlier,
    to,
  ]);
  return [...output.matchAll(/:\d+ (\d+) \w+ (\w+) \w+\0([^\0]*)\0/g)].map(([, mode = '', blob = '', path = '']) => {
    if (Number(mode) === 0) return { path, blob, kind: 'gone' };
    return { path, blob, kind: mode.startsWith('100') && isPlain(path) ? 'file' : 'link' };
  });
}

function isPlain(path: string): boolean {
  return joinPath(path) === path && !path.startsWith('..') && !/[\\:]|(?:^|\/)(?:\.git[. ]*|git~1)(?:\/|$)/i.test(path);
}
