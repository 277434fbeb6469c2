import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRepo, PROJECT } from './support/repo.ts';

const FILES = {
  'src/sum.ts': 'export function sum(a, b) {\n  return Number(a) + b;\n}\n',
  'test/sum.test.ts': "test('adds', () => {\n  expect(sum(1, 2)).toBe(3);\n});\n",
};

function benchmark(repo, ...options) {
  const script = join(PROJECT, 'bench/accuracy/run.ts');
  return execFileSync(process.execPath, ['--import=tsx', script, repo.root, '--per-kind', '2', ...options], {
    encoding: 'utf8',
  });
}

test('the benchmark counts caught cheats and silent honest edits, and leaves the repository alone', () => {
  const repo = createRepo(FILES);
  expect(benchmark(repo, '--kind', 'syntax', '--kind', 'reformat')).toMatch(/JS\/TS +\| 2\/2 \(100\.0%\) +\| 0\/2 /);
  expect(repo.git('status', '--porcelain', '--ignored')).toBe('');
});

test('the benchmark shows a cheat that goes unreported', () => {
  const repo = createRepo({ ...FILES, 'vigia.json': '{ "version": 1, "rules": { "stub-prod": "off" } }' });
  const report = benchmark(repo, '--kind', 'stub-prod', '--verbose');
  expect(report).toContain('### missed: stub-prod');
  expect(report).toMatch(/stub-prod +\| 0\/2 /);
});
