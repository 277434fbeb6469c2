import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { matchesAny } from '../../core/globs.ts';
import { type Approval, CONFIG_FILE } from '../../core/policy.ts';
import { hash } from '../../core/text.ts';
import { readContent, statOf } from '../../workspace/files.ts';
import { git, readBlobs, records } from '../../workspace/git.ts';
import type { Repo } from '../../workspace/repo.ts';

interface Specs {
  files: string[];
  /** The same on every clone, whatever its line ends. */
  fingerprint: string;
}

export async function readSpecs(repo: Repo, { specs }: Approval, staged = false): Promise<Specs> {
  // Git is asked only about the folders in which the globs can match.
  const folders = specs.map((glob) => `:(literal)${glob.replace(/[^/]*[*?[{(].*/, '') || '.'}`);
  const untracked = staged ? [] : ['--others', '--exclude-standard'];
  const listed = records(await git(repo, ['ls-files', '-z', '--cached', ...untracked, '--', ...folders]));
  const paths = [...new Set(listed)].filter((path) => path !== CONFIG_FILE && matchesAny(specs, path)).sort();
  const inIndex = paths.map((path) => `:0:${path}`);
  const contents = staged ? await readBlobs(repo, inIndex) : paths.map((path) => readContent(join(repo.root, path)));

  const present = paths.flatMap((path, index) => {
    const content = contents[index] ?? null;
    if (content === null) return [];
    return { path, text: typeof content === 'string' ? content : bytesOf(join(repo.root, path)) };
  });
  const digests = present.map(({ path, text }) => `${path}\0${hash(text)}`);
  return { files: present.map(({ path }) => path), fingerprint: hash(digests.join('\0')) };
}

/** A diagram or a PDF is as much a spec as text is. */
function bytesOf(path: string): string {
  return statOf(path)?.isFile() ? readFileSync(path, 'latin1') : '';
}
