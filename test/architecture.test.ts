import { readdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { build } from 'rolldown';
import { describe, expect, it } from 'vitest';
import { PROJECT, scratch } from './support/repo.ts';
import { atWork, SKIPPED, TEST, TESTS } from './support/shop.ts';

const imports = [];
const nameOf = (id) => (id.startsWith(PROJECT) ? relative(PROJECT, id) : id);
const moduleParsed = ({ id, importedIds, dynamicallyImportedIds }) => {
  for (const to of [...importedIds, ...dynamicallyImportedIds]) imports.push({ from: nameOf(id), to: nameOf(to) });
};
await build({
  cwd: PROJECT,
  input: readdirSync(join(PROJECT, 'src/main')).map((file) => `src/main/${file}`),
  external: (id) => !/^(\.|\/|src\/)/.test(id),
  plugins: [{ name: 'graph', moduleParsed }],
  write: false,
});

const layerOf = (path) => path.split('/')[1];
const describeAll = (edges) => edges.map(({ from, to }) => `${from} -> ${to}`);

const PURE = /^src\/(core|languages|detectors|protocol|clients|runners|observer\/compare|contract\/(config|checks))\//;

describe('the import graph', () => {
  it('keeps the pure layers from the others, and from Node', () => {
    const isImpure = (to) =>
      to.startsWith('node:') || (to.startsWith('src/') && !PURE.test(to) && layerOf(to) !== 'parsers');
    expect(describeAll(imports.filter(({ from, to }) => PURE.test(from) && isImpure(to)))).toEqual([]);
  });

  it('keeps the observer away from what speaks to the model', () => {
    const isObserver = (path) => layerOf(path) === 'observer';
    const toObserver = imports.filter(
      ({ from, to }) => isObserver(to) && !isObserver(from) && layerOf(from) !== 'main',
    );
    expect(new Set(toObserver.map(({ to }) => to))).toEqual(new Set(['src/observer/records/record-event.ts']));
    expect(describeAll(imports.filter(({ from, to }) => isObserver(from) && layerOf(to) === 'protocol'))).toEqual([]);
  });
});

describe('what an event loads', () => {
  const probe = join(scratch(), 'probe.cjs');
  writeFileSync(
    probe,
    `const fs = require('node:fs');
    const loaded = [];
    const watch = (object, method, argument) => {
      const original = object[method];
      object[method] = (...args) => (loaded.push(String(args[argument])), original.apply(object, args));
    };
    watch(fs, 'readFileSync', 0);
    watch(process, 'dlopen', 1);
    process.on('exit', () => fs.writeFileSync('loaded.txt', [...loaded, ...process.moduleLoadList].join('\\n')));`,
  );

  function loadedBy(file, first, second) {
    const { repo, agent } = atWork(undefined, { env: { NODE_OPTIONS: `--require ${probe}` } });
    agent.edit(file, first);
    agent.edit(file, second);
    return repo.read('loaded.txt');
  }

  it('is one chunk for a file that no rule covers', () => {
    const loaded = loadedBy('README.md', 'One\n', 'Two\n');
    expect(loaded.match(/dist\/\.\/.*\.cjs|\.node$/gm)).toEqual([expect.stringContaining('hook.cjs')]);
  });

  it('is no git client and no other language for a warm edit', () => {
    expect(loadedBy(TEST, SKIPPED, TESTS)).not.toMatch(/child_process|NativeModule crypto|java\b|python|-go\b/);
  });
});
