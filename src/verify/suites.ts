import { groupBy } from '../core/collections.ts';
import { isVendored } from '../core/roles.ts';
import type { Files } from '../languages/modules/system.ts';
import type { VerifyContext } from './context.ts';
import { TEST_RUNNERS } from './runners/index.ts';
import type { TestRunner } from './runners/runner.ts';

/** The tests that one runner runs from one folder. */
export interface Suite {
  runner: TestRunner;
  folder: string;
  tests: readonly string[];
}

export function suitesOf({ snapshot, files, roleOf }: VerifyContext): Suite[] {
  const candidates = [...snapshot.keys()].filter((path) => roleOf(path) === 'test' && !isVendored(path)).sort();
  return suitesAmong(candidates, files);
}

export function suitesAmong(candidates: readonly string[], files: Files): Suite[] {
  const placed = candidates.flatMap((path) => {
    for (const runner of TEST_RUNNERS) {
      const folder = runner.folderFor(path, files);
      if (folder !== undefined) return { runner, folder, path };
    }
    return [];
  });
  const groups = groupBy(placed, ({ runner, folder }) => `${runner.name} ${folder}`);
  return [...groups.values()].flatMap((group) =>
    group.slice(0, 1).map(({ runner, folder }) => ({ runner, folder, tests: group.map(({ path }) => path) })),
  );
}

export function isInside(folder: string, path: string): boolean {
  return !folder || path.startsWith(`${folder}/`);
}
