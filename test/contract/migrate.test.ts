import { chmodSync, existsSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { createRepo, openRepo, PROJECT, scratch } from '../support/repo.ts';
import { BROKEN, CHANGED, json, SOUND } from './support.ts';

const WORKFLOW = '.github/workflows/vigia.yml';
const profileOf = (repo) => JSON.parse(repo.read('vigia.json')).profile;

function migrated(files = {}) {
  const repo = createRepo({ 'a.ts': SOUND, ...files });
  expect(repo.vigia(['migrate'])).toMatchObject({ status: 0, stderr: '' });
  return repo;
}

test('adopts a repository, and the second run changes nothing', () => {
  const repo = migrated({ 'package.json': '{}', 'AGENTS.md': '# Rules\r\n\r\nBe kind.' });
  const hook = repo.read('.git/hooks/pre-commit');

  expect(
    repo
      .git('status', '--porcelain')
      .split(/\s+/)
      .filter((word) => word.length > 2),
  ).toEqual(['AGENTS.md', '.github/', 'vigia.json']);
  expect(repo.read('AGENTS.md')).toMatch(/^# Rules\r\n\r\nBe kind\.\r\n\r\n## Vigía\r\n/);
  expect(profileOf(repo)).toBe(4);
  expect(repo.commit().vigia(['migrate']).stdout).toBe('Up to date, at profile 4.\n');
  expect(repo.git('status', '--porcelain')).toBe('');
  expect(repo.read('.git/hooks/pre-commit')).toBe(hook);
});

test('the hook judges exactly what is being committed', () => {
  const repo = migrated({ 'b.ts': SOUND }).commit().write({ 'a.ts': BROKEN, 'b.ts': CHANGED });

  expect(() => repo.git('commit', '--all', '--message', 'Break')).toThrow('E syntax');
  expect(() => repo.git('commit', '--message', 'Break', 'a.ts')).toThrow('E syntax');
  expect(repo.git('commit', '--message', 'Fine', 'b.ts')).toContain('Fine');
});

test('a fresh clone gets its own hook and nothing else', () => {
  const clone = openRepo(scratch());
  clone.git('clone', '--quiet', migrated().commit().root, '.');
  clone.vigia(['migrate']);

  expect(clone.read('.git/hooks/pre-commit')).toContain('check --staged');
  expect(clone.git('status', '--porcelain')).toBe('');
});

test('--dry-run shows the lines and writes nothing', () => {
  const repo = createRepo({ 'a.ts': SOUND });

  expect(repo.vigia(['migrate', '--dry-run']).stdout).toMatch(/would create AGENTS\.md\n +\+ ## Vigía/);
  expect(repo.git('status', '--porcelain')).toBe('');
  expect(existsSync(repo.path('.git/hooks/pre-commit'))).toBe(false);
});

test('a failed step loses nothing, and the next run goes on from it', () => {
  const repo = createRepo({ 'vigia.json': '{\n\t"ignore": ["old"]\n}\n', [WORKFLOW]: 'name: Mine\n' });

  expect(repo.vigia(['migrate'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('step 3 (CI job) failed'),
  });
  expect(repo.read('vigia.json')).toBe('{\n\t"ignore": ["old"],\n\t"profile": 2\n}\n');
  expect(repo.read(WORKFLOW)).toBe('name: Mine\n');
  expect(existsSync(repo.path('AGENTS.md'))).toBe(false);

  expect(repo.write({ [WORKFLOW]: null }).vigia(['migrate']).stdout).toMatch(/^3\. CI job/);
  expect(profileOf(repo)).toBe(4);
});

test('a profile from a newer Vigía is refused', () => {
  expect(createRepo({ 'vigia.json': json({ profile: 99 }) }).vigia(['migrate']).stderr).toContain('upgrade');
});

test.each([
  [{}, 'vigia'],
  [{ 'package.json': json({ devDependencies: { vigia: 'file:vigia.tgz' } }) }, 'node_modules/.bin/vigia'],
])('the CI job of %j never asks a registry for vigia', (files, program) => {
  const workflow = migrated(files).read(WORKFLOW);

  expect(workflow).not.toMatch(/npx|install.* vigia/);
  expect(parse(workflow).jobs.check.steps.at(-1).run).toMatch(`${program} check --base`);
});

describe('beside a hook manager', () => {
  test.each([
    ['.husky/pre-commit', 'npm test\n'],
    ['.husky/pre-commit', '#!/bin/sh\n. "$(dirname -- "$0")/_/husky.sh"\n\nexec npm test\n'],
    [
      'lefthook.yml',
      '# Ours\npre-commit:\n    commands:\n        lint:\n            run: |\n                eslint .\n\n# Later\npre-push: {}\n',
    ],
    ['lefthook.yml', 'pre-commit:\n  jobs:\n    - run: eslint . # fast\n'],
    ['.lefthook.yaml', '# Only comments so far\n'],
    ['.pre-commit-config.yaml', 'repos:\r\n-   repo: local\r\n    hooks: [{id: a}]\r\nfail_fast: true\r\n'],
    ['.pre-commit-config.yaml', 'repos:\n  - repo: meta\n    hooks:\n      - id: identity\n  # - repo: old\n'],
  ])('%s only gains lines: %j', (file, before) => {
    const repo = migrated({ [file]: before });

    expect(repo.git('diff', '--numstat', file)).toMatch(/^[1-9]\d*\t0\t/);
    expect(repo.read(file)).toContain('vigia check --staged');
    expect(repo.read(file)).not.toMatch(/npx|vigia[\s\S]*husky\.sh|exec npm[\s\S]*vigia/);
    expect(existsSync(repo.path('.git/hooks/pre-commit'))).toBe(false);
  });

  test('an empty list of repos is filled', () => {
    const config = migrated({ '.pre-commit-config.yaml': 'repos: []\nfail_fast: true\n' }).read(
      '.pre-commit-config.yaml',
    );

    expect(parse(config)).toMatchObject({ repos: [{ repo: 'local', hooks: [{ id: 'vigia' }] }], fail_fast: true });
  });

  test.each([
    ['lefthook.yml', 'pre-commit: { commands: { lint: { run: eslint } } }\n'],
    ['lefthook.yml', 'pre-commit: [\n'],
    ['.husky/pre-commit', '#!/usr/bin/env python3\nprint()\n'],
  ])('%s is left to the person: %j', (file, before) => {
    const repo = createRepo({ [file]: before });

    expect(repo.vigia(['migrate'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('vigia check --staged'),
    });
    expect(repo.read(file)).toBe(before);
  });

  test('core.hooksPath in the work tree gets a portable line, and keeps running what it ran', () => {
    const repo = createRepo({ 'hooks/pre-commit': '#!/bin/sh\nexec touch .git/ran\n' });
    chmodSync(repo.path('hooks/pre-commit'), 0o755);
    repo.git('config', 'core.hooksPath', 'hooks');
    repo.vigia(['migrate']);

    expect(repo.read('hooks/pre-commit')).toMatch(/^#!\/bin\/sh\nif \[ -x node_modules.*not checked.*\nexec touch/);
    expect(existsSync(repo.commit().path('.git/ran'))).toBe(true);
  });

  test('a hook that links to a committed script gets no path of this machine', () => {
    const repo = createRepo({ 'scripts/hook': '#!/bin/sh\n' }).write({ '.git/hooks/README': '' });
    symlinkSync('../../scripts/hook', repo.path('.git/hooks/pre-commit'));
    repo.vigia(['migrate']);

    expect(repo.read('scripts/hook')).toContain('vigia check --staged');
    expect(repo.read('scripts/hook')).not.toContain(PROJECT);
  });

  test('core.hooksPath elsewhere is left alone', () => {
    const [repo, shared] = [createRepo({ 'a.ts': SOUND }), openRepo(scratch())];
    repo.git('config', 'core.hooksPath', shared.root);

    expect(repo.vigia(['migrate']).stdout).toContain('left alone');
    expect(existsSync(shared.path('pre-commit'))).toBe(false);
  });
});

test('the note for agents names a command that sees their commits, also where 0.1 wrote it', () => {
  const old =
    '- `vigia task` shows the goal and scope, if there are any. Run `vigia check` before you say that you are done.';
  const fresh = migrated({ 'package.json': '{}' }).read('AGENTS.md');
  const upgraded = migrated({ 'vigia.json': '{ "profile": 4 }', 'AGENTS.md': `## Vigía\n\n${old}\n- Mine.\n` });

  expect(fresh).not.toContain('vigia check');
  expect(upgraded.read('AGENTS.md')).toMatch(/^## Vigía\n\n- Before you say .*`vigia list`.*\n- Mine\.\n$/);
});
