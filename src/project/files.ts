import { join } from 'node:path';
import { isVendored } from '../core/roles.ts';
import { baseName } from '../core/text.ts';
import { onDemand } from '../engine/demand.ts';
import { readContent } from '../workspace/files.ts';
import { git, records } from '../workspace/git.ts';
import type { Repo } from '../workspace/repo.ts';

/** A process works in one repository, so each question is put to git once. */
const answers = new Map<string, () => unknown>();

function once<T>(question: string, load: () => Promise<T>): T {
  const answer = answers.get(question) ?? onDemand(load);
  answers.set(question, answer);
  return answer() as T;
}

export function trackedPaths(repo: Repo): string[] {
  return once('', async () => records(await git(repo, ['ls-files', '-z'])));
}

/** The work tree's other files with the name of this manifest. */
export function manifestsBeside(repo: Repo, manifest: string): { path: string; text: string }[] {
  const name = baseName(manifest);
  const manifests = once(name, async () => {
    const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--', `:(glob)**/${name}`];
    return records(await git(repo, args)).flatMap((path) => {
      const text = !isVendored(path) && readContent(join(repo.root, path));
      return typeof text === 'string' ? { path, text } : [];
    });
  });
  return manifests.filter(({ path }) => path !== manifest);
}
