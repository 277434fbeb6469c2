import { existsSync } from 'node:fs';
import { join } from 'node:path';

/** The launcher gives each chunk of the bundle this way to the grammars that ship inside it. */
type Chunk = NodeJS.Module & { grammarAddon?(packageName: string): string | undefined };

/**
 * Loads a package's native addon without the package's own JavaScript, which costs more than parsing a file.
 * Looks where Node would look from this bundle, and in the bundle, and so never in the watched repository.
 */
export function loadAddon<T>(packageName: string, file: string): T {
  const path =
    (module as Chunk).grammarAddon?.(packageName) ??
    module.paths.map((folder) => join(folder, packageName, file)).find((candidate) => existsSync(candidate));
  if (!path) throw new Error(`${packageName} has no build for this machine`);
  const addon = { exports: {} };
  process.dlopen(addon, path);
  return addon.exports as T;
}
