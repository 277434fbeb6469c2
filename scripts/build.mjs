import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const root = join(import.meta.dirname, '..');
const dist = join(root, 'dist');
const GRAMMAR_PACKAGES = ['typescript', 'java', 'python', 'go'].map((name) => `tree-sitter-${name}`);

rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);

const { outputFiles } = await build({
  absWorkingDir: root,
  entryPoints: readdirSync(join(root, 'src/main')).map((entry) => `src/main/${entry}`),
  outdir: dist,
  outExtension: { '.js': '.cjs' },
  bundle: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: ['web-tree-sitter', 'oxc-parser'],
  // A real `import()` would start Node's ES module loader, which costs a fifth of a start.
  supported: { 'dynamic-import': false },
  minify: true,
  legalComments: 'none',
  write: false,
  logLevel: 'warning',
});

for (const { path, text } of outputFiles) writeFileSync(path, forLauncher(text));

for (const name of GRAMMAR_PACKAGES) {
  const folder = join(root, 'node_modules', name);
  for (const file of readdirSync(folder).filter((entry) => entry.endsWith('.wasm'))) {
    copyFileSync(join(folder, file), join(dist, file));
  }
}

/** The form that `bin/vigia.cjs` loads: a hash, then a function, all in ASCII so that it needs no decoding. */
function forLauncher(code) {
  const ascii = code.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const hash = createHash('sha256').update(ascii).digest('hex').slice(0, 16);
  return `//${hash}\n(function (module, require, __dirname) {${ascii}})`;
}
