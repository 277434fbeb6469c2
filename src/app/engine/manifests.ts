import { join } from 'node:path';
import { isVendored } from '../../core/roles.ts';
import { baseName } from '../../core/text.ts';
import { readContent } from '../../workspace/files.ts';
import { git, records } from '../../workspace/git.ts';
import type { Repo } from '../../workspace/repo.ts';
import { onDemand } from './demand.ts';

type Manifest = { path: string; text: string };

const byName = new Map<string, () => Manifest[]>();

/** The work tree's other files with the name of this manifest. */
export function manifestsBeside(repo: Repo, path: string): Manifest[] {
  const name = baseName(path);
  const manifests = byName.get(name) ?? onDemand(() => load(repo, name));
  byName.set(name, manifests);
  return manifests().filter((manifest) => manifest.path !== path);
}

async function load(repo: Repo, name: string): Promise<Manifest[]> {
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--', `:(glob)**/${name}`];
  return records(await git(repo, args)).flatMap((path) => {
    const text = !isVendored(path) && readContent(join(repo.root, path));
    return typeof text === 'string' ? { path, text } : [];
  });
}
