import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { circles, forbiddenImports, forgedModelText, impurities } from './architecture/rules.ts';
import { readSource, readSources } from './architecture/sources.ts';
import { PROJECT, scratch } from './support/repo.ts';
import { atWork, CART, SKIPPED, STUBBED, TEST, TESTS } from './support/shop.ts';

const RULES = [forbiddenImports, impurities, forgedModelText, circles];

describe('the source', () => {
  const sources = readSources(PROJECT);

  it.each(RULES.map((rule) => [rule.name, rule] as const))('has no %s', (_name, rule) => {
    expect(rule(sources)).toEqual([]);
  });
});

describe('the layer rules', () => {
  function offences(files: Record<string, string>) {
    const sources = Object.entries(files).map(([path, text]) => readSource(`src/${path}`, text));
    return RULES.flatMap((rule) => rule(sources));
  }

  it.each([
    ["import { git } from '../workspace/git.ts';", 'imports src/workspace/git.ts'],
    ["import type { Git } from '../workspace/git.ts';", 'imports src/workspace/git.ts'],
    ["export * from '../workspace/git.ts';", 'imports src/workspace/git.ts'],
    ["export type { Git } from '../workspace/git.ts';", 'imports src/workspace/git.ts'],
    ["const load = () => import('../workspace/git.ts');", 'imports src/workspace/git.ts'],
    ["type Git = import('../workspace/git.ts').Git;", 'imports src/workspace/git.ts'],
    ["import { readFileSync } from 'node:fs';", 'uses node:fs'],
    ["const fs = require('fs');", 'uses fs'],
    ["import { join } from 'path';", 'uses path'],
    ['const isCi = process.env.CI;', 'uses process'],
    ['const world = { process };', 'uses process'],
    ['const { env } = globalThis.process;', 'uses globalThis'],
    ['const now = Date.now();', 'uses Date.now'],
    ['const now = new Date();', 'uses new Date()'],
    ['const now = performance.now();', 'uses performance'],
    ["const said = 'hello' as ModelText;", 'casts to ModelText'],
    ['const said = <ModelText[]>lines;', 'casts to ModelText'],
  ])('refuse a check with %s', (text, offence) => {
    expect(offences({ 'detectors/check.ts': text })).toEqual([`src/detectors/check.ts ${offence}`]);
  });

  it('refuse a circle, also one of types', () => {
    const files = { 'core/a.ts': "import { b } from './b.ts';", 'core/b.ts': "import type { A } from './a.ts';" };
    expect(offences(files)).toEqual(['src/core/a.ts -> src/core/b.ts -> src/core/a.ts']);
  });

  it('refuse a folder that is not in the table', () => {
    expect(offences({ 'utils/misc.ts': '' })).toEqual(['src/utils/misc.ts is in no layer']);
  });

  it('keep the observer and the model apart', () => {
    const files = {
      'observer/views/say.ts': "import { say } from '../../protocol/budget.ts';",
      'commands/hook/run.ts': "import { flags } from '../../observer/views/flags.ts';",
    };
    expect(offences(files)).toHaveLength(2);
  });

  it('allow what only looks like an offence', () => {
    const files = {
      'detectors/check.ts': "const seen = { process: 'process.env' }.process + new Date(0); // Date.now()",
      'protocol/budget.ts': "const said = 'hello' as ModelText;",
      'workspace/clock.ts': "import { hash } from '../core/text.ts'; const now = Date.now();",
    };
    expect(offences(files)).toEqual([]);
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

  function loadedBy(act) {
    const { repo, agent } = atWork(undefined, { env: { NODE_OPTIONS: `--require ${probe}` } });
    act(agent);
    return repo.read('loaded.txt');
  }

  const edits = (file, first, second) => (agent) => [first, second].map((text) => agent.edit(file, text));

  // About a tenth over what each loads. Before raising one, look for what could load on demand.
  it.each([
    ['a command that only reads', 29, (agent) => agent.shell('ls')],
    ['any other command', 175, (agent) => agent.shell('make')],
    ['an edit to prose', 175, edits('README.md', 'One\n', 'Two\n')],
    ['an edit to a source file', 280, edits('src/cart.ts', STUBBED, `${CART}\n`)],
    ['an edit to a test', 420, edits(TEST, SKIPPED, `${TESTS}\n`)],
  ])('stays within its budget for %s: %i KB of code', (_event, budget, act) => {
    const chunks = loadedBy(act)
      .split('\n')
      .filter((path) => /dist[/\\][./\\]*[\w-]+\.cjs$/.test(path));
    const kilobytes = chunks.reduce((sum, path) => sum + statSync(path).size, 0) / 1024;
    expect(kilobytes).toBeLessThan(budget);
    // A budget that has grown slack guards nothing.
    expect(kilobytes).toBeGreaterThan(budget * 0.75);
  });

  it('is no parser, and no patterns of secrets, for a file of prose', () => {
    expect(loadedBy(edits('README.md', 'One\n', 'Two\n'))).not.toMatch(
      /\.node$|secrets?\.cjs|stub-prod|child_process/m,
    );
  });

  it.each([
    ['cart.py', (n) => `LIMIT = ${n}\n`],
    ['cart.go', (n) => `package cart\n\nconst Limit = ${n}\n`],
    ['Cart.java', (n) => `class Cart { int limit = ${n}; }\n`],
    ['limit.ts', (n) => `export const limit = ${n};\n`],
  ])("is none of Node's streams for a warm edit to %s", (file, textOf) => {
    // They come with most built-in modules, and cost half a start.
    expect(loadedBy(edits(`src/${file}`, textOf(1), textOf(2)))).not.toMatch(/NativeModule stream$/m);
  });

  it('is no git client and no other language for a warm edit', () => {
    expect(loadedBy(edits(TEST, SKIPPED, TESTS))).not.toMatch(/child_process|NativeModule crypto|java\b|python|-go\b/);
  });
});
