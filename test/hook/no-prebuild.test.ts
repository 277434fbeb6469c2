import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ENV, PROJECT, scratch } from '../support/repo.ts';
import { SKIPPED, shop, TEST } from '../support/shop.ts';

/** A copy of the built package that can reach only these packages. */
function installedWith(...packages) {
  const root = scratch();
  const filter = (path) => !path.endsWith('bytecode');
  for (const folder of ['bin', 'dist']) cpSync(join(PROJECT, folder), join(root, folder), { recursive: true, filter });
  mkdirSync(join(root, 'node_modules'));
  for (const name of packages) symlinkSync(join(PROJECT, 'node_modules', name), join(root, 'node_modules', name));
  return (repo, ...args) =>
    spawnSync(process.execPath, [join(root, 'bin/vigia.cjs'), ...args], { cwd: repo.root, env: ENV, encoding: 'utf8' });
}

it('falls back on the wasm grammars, and says so', () => {
  const vigia = installedWith('web-tree-sitter', '@oxc-parser');
  const repo = shop().write({ [TEST]: SKIPPED });
  expect(vigia(repo, 'check').stdout).toMatch(/^E weak-test/);
  expect(vigia(repo, 'doctor').stdout).toContain('parsers: wasm');
});

it.each([
  ['oxc', ['web-tree-sitter']],
  ['tree-sitter', ['@oxc-parser']],
])('gives no pass without %s', (_name, packages) => {
  const repo = shop().write({ 'src/new.ts': 'export const a = 1;\n' });
  const { status, stdout } = installedWith(...packages)(repo, 'check', '--format', 'json');
  expect([status, JSON.parse(stdout).verdict]).toEqual([2, 'error']);
});
