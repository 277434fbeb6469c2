import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { brotliCompressSync, constants } from 'node:zlib';
import manifest from '../package.json' with { type: 'json' };

// A grammar's package is mostly C source and other people's platforms, so users get only the files that Vigía loads.
// To add one, add its package to `devDependencies`.

const PACKAGES = Object.keys(manifest.devDependencies).filter((name) => basename(name).startsWith('tree-sitter-'));

/** Those for which tree-sitter's core has a prebuild. The others run the `.wasm` files. */
const PLATFORMS = ['linux-x64', 'darwin-x64', 'darwin-arm64', 'win32-x64'];

/** Higher settings slow the build tenfold, to save a few megabytes. */
const COMPRESSION = { params: { [constants.BROTLI_PARAM_QUALITY]: 2 } };

/** Returns the folders of the packages that were used. */
export function copyGrammars(root: string, dist: string): string[] {
  mkdirSync(join(dist, 'grammars'));
  return PACKAGES.map((name) => {
    const folder = join(root, 'node_modules', name);
    for (const file of filesIn(folder, '.wasm')) copyFileSync(file, join(dist, basename(file)));
    for (const platform of PLATFORMS) packAddon(folder, platform, join(dist, 'grammars'));
    return folder;
  });
}

/** The hash keeps an older version's addon, in the launcher's cache, from passing for this one. */
function packAddon(folder: string, platform: string, target: string): void {
  for (const file of filesIn(join(folder, 'prebuilds', platform), '.node')) {
    const packed = brotliCompressSync(readFileSync(file), COMPRESSION);
    const hash = createHash('sha256').update(packed).digest('hex').slice(0, 16);
    writeFileSync(join(target, `${basename(folder)}.${platform}.${hash}.node.br`), packed);
  }
}

function filesIn(folder: string, extension: string): string[] {
  return readdirSync(folder).flatMap((file) => (file.endsWith(extension) ? join(folder, file) : []));
}
