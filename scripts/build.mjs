import { copyFileSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const root = join(import.meta.dirname, '..');
const dist = join(root, 'dist');
const GRAMMAR_PACKAGES = ['typescript', 'java', 'python', 'go'].map((name) => `tree-sitter-${name}`);

rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);

await build({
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
  logLevel: 'warning',
});

for (const name of GRAMMAR_PACKAGES) {
  const folder = join(root, 'node_modules', name);
  for (const file of readdirSync(folder).filter((entry) => entry.endsWith('.wasm'))) {
    copyFileSync(join(folder, file), join(dist, file));
  }
}
