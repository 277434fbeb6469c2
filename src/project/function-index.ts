import { join } from 'node:path';
import { groupBy } from '../core/collections.ts';
import { lazy } from '../core/lazy.ts';
import { isMarkedGenerated, isVendored } from '../core/roles.ts';
import { hash } from '../core/text.ts';
import { descriptorOf } from '../languages/index.ts';
import { roleOf } from '../languages/roles.ts';
import { cpuMs } from '../workspace/clock.ts';
import { readContent, stampOf } from '../workspace/files.ts';
import type { Repo } from '../workspace/repo.ts';
import { checkoutOf, type IndexedFile, isIndexStale, loadIndex, saveIndex, UNFINISHED } from './index-file.ts';
import { type Tree, treeOf } from './tree.ts';

interface Options {
  /** CPU time. What is left over is indexed by the next call. */
  limitMs?: number;
  onProgress?(done: number, total: number): void;
}

export interface Index {
  files: IndexedFile[];
  isFinished: boolean;
}

/** Brings the index of the work tree's functions up to date. Never call it within an edit, or under the lock. */
export async function refreshIndex(repo: Repo, options: Options = {}): Promise<Index> {
  const checkout = checkoutOf(repo);
  const known = loadIndex(repo);
  const index = await indexTree(treeOf(repo), known, options);
  const isAsSaved = index.files.length === known.length && index.files.every((file, at) => file === known[at]);
  if (isAsSaved && index.isFinished && !isIndexStale(repo)) return index;
  try {
    saveIndex(repo, index.files, index.isFinished ? checkout : UNFINISHED);
  } catch {
    // It is only derived, and the git directory may be read-only.
  }
  return index;
}

/** Reads only the files that differ from what is known. */
export async function indexTree(tree: Tree, known: readonly IndexedFile[], options: Options = {}): Promise<Index> {
  const { limitMs = Infinity, onProgress } = options;
  const deadline = cpuMs() + limitMs;
  const earlier = new Map(known.map((file) => [file.path, file]));
  const paths = [...new Set(await tree.paths())].filter((path) => earlier.has(path) || isIndexed(path));
  const index: Index = { files: [], isFinished: true };
  for (const [done, path] of paths.entries()) {
    const old = earlier.get(path);
    const stamp = stampOf(join(tree.root, path));
    if (old?.stamp === stamp) index.files.push(old);
    else if (cpuMs() > deadline) index.isFinished = false;
    else index.files.push(await indexFile(tree, path, stamp, old));
    onProgress?.(done + 1, paths.length);
  }
  return index;
}

/** Answers for a whole change, from an index that is made at the first question. */
export function searchOf(makeIndex: () => Promise<Index>): (fingerprint: string) => Promise<string[]> {
  const holders = lazy(async () => {
    const { files } = await makeIndex();
    const functions = files.flatMap(({ path, fingerprints }) => fingerprints.map((key) => ({ key, path })));
    return groupBy(functions, ({ key }) => key);
  });
  return async (fingerprint) => (await holders()).get(fingerprint)?.map(({ path }) => path) ?? [];
}

function isIndexed(path: string): boolean {
  return descriptorOf(path) !== undefined && !isVendored(path) && roleOf(path, []) === 'source';
}

async function indexFile(tree: Tree, path: string, stamp: string, old: IndexedFile | undefined): Promise<IndexedFile> {
  const read = readContent(join(tree.root, path));
  const text = typeof read === 'string' && !isMarkedGenerated(path, read) ? read : '';
  const content = hash(text);
  if (old?.content === content) return { ...old, stamp };
  const { modules, codeIn } = (await descriptorOf(path)?.load()) ?? {};
  const definitions = modules?.definitionsIn(path, codeIn?.(text, path) ?? text) ?? [];
  const fingerprints = new Set(definitions.flatMap(({ body }) => body?.()?.fingerprint ?? []));
  return { path, stamp, content, fingerprints: [...fingerprints] };
}
