import { dirname, join } from 'node:path';
import type { Disk } from '../session/ports.ts';
import { type Content, readContent, stampOf, statOf } from './files.ts';
import type { Repo } from './repo.ts';

export interface WorkTree extends Disk {
  contentOf(path: string): Content;
}

/** The work tree during one event, in which each file is read once. */
export function openDisk({ root }: Repo): WorkTree {
  const contents = new Map<string, Content>();
  const contentOf = (path: string) => {
    if (!contents.has(path)) contents.set(path, readContent(join(root, path)));
    return contents.get(path) ?? null;
  };
  return {
    contentOf,
    stampOf: (path) => stampOf(join(root, path)),
    changedAt: (path) => changedAt(join(root, path)),
    textOf(path) {
      const content = contentOf(path);
      return typeof content === 'string' || content === null ? content : undefined;
    },
  };
}

/** The time of a file's last change cannot be set back, as `mtime` can. Removing one changes its folder's. */
function changedAt(path: string): number {
  return statOf(path)?.ctimeMs ?? changedAt(dirname(path));
}
