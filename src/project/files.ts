import { type Dirent, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { memoized } from '../core/lazy.ts';
import type { Files } from '../languages/modules/system.ts';
import { readContent } from '../workspace/files.ts';
import { realPath } from '../workspace/repo.ts';
import type { Tree } from './tree.ts';

/** Each folder is listed once, so this is for one look at the project. */
export function filesIn({ root, overrides }: Tree): Files {
  return {
    get root() {
      return realPath(root);
    },
    read(path) {
      if (overrides?.has(path)) return overrides.get(path);
      const content = path.startsWith('../') ? null : readContent(join(root, path));
      return typeof content === 'string' ? content : undefined;
    },
    list: memoized((folder: string) => entriesOf(join(root, folder)).flatMap(namesOf)),
  };
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** A link may be either. */
function namesOf(entry: Dirent): string[] {
  if (entry.isSymbolicLink()) return [entry.name, `${entry.name}/`];
  return [entry.isDirectory() ? `${entry.name}/` : entry.name];
}
