import { join } from 'node:path';
import { lazy, memoized } from '../core/lazy.ts';
import type { Project } from '../core/project.ts';
import { isVendored } from '../core/roles.ts';
import { baseName } from '../core/text.ts';
import { readContent } from '../workspace/files.ts';
import type { Timer } from '../workspace/timer.ts';
import type { Tree } from './tree.ts';

/** Each question is put to git once, and no check is charged for the wait. */
export function openProject(tree: Tree, timer: Timer): Project {
  const read = (path: string) => {
    const content = readContent(join(tree.root, path));
    return typeof content === 'string' ? content : undefined;
  };

  const filesNamed = memoized(async (name: string) => {
    const paths = await timer.exempt(() => tree.pathsNamed(name));
    return paths.flatMap((path) => {
      const text = isVendored(path) ? undefined : read(path);
      return text === undefined ? [] : { path, text };
    });
  });

  return {
    read,
    trackedPaths: lazy(() => timer.exempt(tree.trackedPaths)),
    manifestsBeside: async (manifest) => (await filesNamed(baseName(manifest))).filter(({ path }) => path !== manifest),
  };
}
