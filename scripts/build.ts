import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, type OutputChunk } from 'rolldown';
import manifest from '../package.json' with { type: 'json' };
import { writeExamples } from './examples.ts';
import { copyGrammars } from './grammars.ts';
import { writeLicences } from './licences.ts';

const root = join(import.meta.dirname, '..');
const dist = join(root, 'dist');

/** Libraries that few runs need, by the chunk that each becomes. They are loaded with `require`, on first use. */
const LIBRARIES = new Map([
  ['picomatch/posix.js', 'globs'],
  ['@secretlint/secretlint-rule-preset-recommend', 'secrets'],
]);

const ENTRIES = [
  ...readdirSync(join(root, 'src/main')).map((file) => [file.replace('.ts', ''), `src/main/${file}`] as const),
  ...[...LIBRARIES].map(([id, name]) => [name, id] as const),
];

// Left alone, the bundler cuts what these share into many small chunks, and each costs two reads on every edit.
const HOOK_CHUNKS = [
  { name: 'start', test: /src.main.hook/ },
  { name: 'session', test: /src.commands.hook.handle/ },
  { name: 'engine', test: /src.(commands.hook.judge-files|detectors.tooling-in-code)/ },
  { name: 'code', test: /src.languages.(code|modules|tooling|tests-on-demand)/ },
  { name: 'reader', test: /src.languages.reader/ },
  { name: 'project', test: /src.detectors.(project-checks|syntax)/ },
];

rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);

const bundled: string[] = [];
// One build for each entry: sharing chunks between them would cut the hook's start-up into many small files.
for (const [name, input] of ENTRIES) {
  const { output } = await build({
    cwd: root,
    input: { [name]: input },
    platform: 'node',
    external: (id, importer) => id in manifest.dependencies || (LIBRARIES.has(id) && importer !== undefined),
    checks: { ineffectiveDynamicImport: false },
    resolve: { mainFields: ['module', 'main'] },
    transform: { target: 'node20' },
    write: false,
    output: {
      format: 'cjs',
      minify: true,
      comments: false,
      entryFileNames: '[name].cjs',
      chunkFileNames: `${name}-[name].cjs`,
      paths: Object.fromEntries([...LIBRARIES].map(([id, chunk]) => [id, `./${chunk}.cjs`])),
      // A real `import()` would start Node's ES module loader, which costs a fifth of a start.
      dynamicImportInCjs: false,
      codeSplitting: name === 'hook' ? { groups: HOOK_CHUNKS } : true,
    },
  });
  const chunks = output.filter((file) => file.type === 'chunk');
  for (const { fileName, code } of withRuntimeInlined(chunks)) writeFileSync(join(dist, fileName), forLauncher(code));
  bundled.push(...chunks.flatMap(({ moduleIds }) => moduleIds));
}

copyFileSync(join(root, 'src/setup/opencode-plugin.ts'), join(dist, 'opencode-plugin.ts'));
writeLicences(dist, [...bundled, ...copyGrammars(root, dist)]);
writeExamples(dist);

/** The bundler keeps its few helpers in a chunk of their own, which every event would load for a kilobyte. */
function withRuntimeInlined(chunks: readonly OutputChunk[]) {
  const runtime = chunks.find(({ fileName }) => fileName.includes('rolldown-runtime'));
  if (!runtime) return chunks;
  const [call, inlined] = [`require("./${runtime.fileName}")`, `(exports=>{${runtime.code};return exports})({})`];
  return chunks.map(({ fileName, code }) => ({ fileName, code: code.replace(call, () => inlined) }));
}

/** The form that `bin/vigia.cjs` loads: a hash, then a function, all in ASCII so that it needs no decoding. */
function forLauncher(code: string): string {
  const ascii = code.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const hash = createHash('sha256').update(ascii).digest('hex').slice(0, 16);
  return `//${hash}\n(function (exports, require, module, __dirname) {${ascii}\n})`;
}
