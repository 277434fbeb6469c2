import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { lazy } from '../core/lazy.ts';
import { folderOf, foldersAbove, joinPath } from '../core/paths.ts';
import { baseName } from '../core/text.ts';
import { fileTypeOf } from '../languages/index.ts';
import { git, readBlobs, records } from '../workspace/git.ts';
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

export function commitCopy(repo: Repo): CommitCopy {
  const root = mkdtempSync(join(tmpdir(), 'vigia-'));
  /** Each file's blob. */
  let blobs = new Map<string, string>();

  function remove(path: string): void {
    rmSync(join(root, path), { force: true });
    for (const folder of foldersAbove(path).slice(0, -1)) {
      if (readdirSync(join(root, folder)).length > 0) return;
      rmSync(join(root, folder), { recursive: true });
    }
  }

  async function write(files: readonly [path: string, blob: string][]): Promise<void> {
    const wanted = files.filter(([path]) => fileTypeOf(path) || SETTINGS.test(path)).map(([, blob]) => blob);
    const contents = await readBlobs(repo, wanted);
    const texts = new Map(wanted.map((blob, index) => [blob, contents[index]]));
    for (const [path, blob] of files) {
      const text = texts.has(blob) ? texts.get(blob) : '';
      mkdirSync(join(root, folderOf(path)), { recursive: true });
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
      const { files, links } = await entriesOf(repo, commit);
      for (const path of blobs.keys()) if (!files.has(path)) remove(path);
      const changed = [...files].filter(([path, blob]) => blobs.get(path) !== blob);
      for (let at = 0; at < changed.length; at += BATCH) await write(changed.slice(at, at + BATCH));
      blobs = files;

      const isLinked = (path: string) => [path, ...foldersAbove(path)].some((each) => links.has(each));
      return {
        root,
        trackedPaths: async () => [...files.keys()],
        paths: async (name) => [...files.keys()].filter((path) => !name || baseName(path) === name),
        pathsWith: async (texts) => (await grep(repo, texts, commit)).map((match) => match.slice(commit.length + 1)),
        ignoresAny: async (paths) => paths.some(isLinked) || isIgnored(paths.filter((path) => !files.has(path))),
      };
    },
    remove: () => rmSync(root, { recursive: true, force: true }),
  };
}

/** Links and submodules are never written, nor is a path that would leave the folder or enter its git directory. */
async function entriesOf(repo: Repo, commit: string) {
  const files = new Map<string, string>();
  const links = new Set<string>();
  for (const entry of records(await git(repo, ['ls-tree', '-r', '-z', commit]))) {
    const cut = entry.indexOf('\t');
    const [mode = '', , blob = ''] = entry.slice(0, cut).split(' ');
    const path = entry.slice(cut + 1);
    const isPlain =
      joinPath(path) === path && !path.startsWith('..') && !/[\\:]|(?:^|\/)(?:\.git[. ]*|git~1)(?:\/|$)/i.test(path);
    if (mode.startsWith('100') && isPlain) files.set(path, blob);
    else links.add(path);
  }
  return { files, links };
}
