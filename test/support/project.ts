import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { matchesAny } from '../../src/core/globs.ts';
import type { Policy } from '../../src/core/policy.ts';
import { baseName } from '../../src/core/text.ts';
import { type CheckContext, checkContext } from '../../src/engine/context.ts';
import { PATIENT } from '../../src/engine/whole-change.ts';
import { indexTree, searchOf } from '../../src/project/function-index.ts';
import type { Tree } from '../../src/project/tree.ts';
import { scratch } from './repo.ts';

type Files = Record<string, string>;

/** What `vigia check` would judge by in a repository that had committed `before`, without the cost of running git. */
export async function contextFor(before: Files, after: Files, policy: Policy): Promise<CheckContext> {
  const root = scratch();
  for (const [path, text] of Object.entries(after)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const ignored = after['.gitignore']?.split('\n').filter(Boolean) ?? [];
  const tree: Tree = {
    root,
    trackedPaths: async () => Object.keys(before),
    paths: async (name) => Object.keys(after).filter((path) => !name || baseName(path) === name),
    pathsWith: async (texts) => Object.keys(after).filter((path) => texts.some((text) => after[path]?.includes(text))),
    ignoresAny: async (paths) => paths.some((path) => matchesAny(ignored, path)),
  };
  const filesWithFunction = searchOf(() => indexTree(tree, []));
  return checkContext({ root, gitDir: root, commonDir: root }, policy, {
    limits: PATIENT,
    wholeChange: true,
    tree,
    filesWithFunction,
  });
}
