import { cpSync, existsSync, mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '../../package.json';
import type { Repo } from '../workspace/repo.ts';
import { dataFolder, noteCreated, removeCreatedFolder } from './created.ts';
import { IN_PROJECT, launcherPath } from './launcher.ts';

/** A path to the launcher that outlasts upgrades, and the cache of `npx` and its like. */
export function lastingLauncher(repo: Repo | undefined): string {
  const launcher = launcherPath();
  // pnpm's real path has the version in it.
  const linked = repo && join(repo.root, IN_PROJECT);
  if (linked && existsSync(linked) && realpathSync(linked) === launcher) return linked;

  const [, cache, rest = ''] =
    /^(.*?[\\/](?:_npx[\\/]|dlx[\\/]|bunx-).*?)([\\/]node_modules[\\/].*)$/.exec(launcher) ?? [];
  if (!cache) return launcher;
  const copy = join(dataFolder(), version);
  removeCreatedFolder(copy);
  mkdirSync(copy, { recursive: true });
  noteCreated([copy]);
  cpSync(cache, copy, { recursive: true, verbatimSymlinks: true });
  return join(copy, rest);
}
