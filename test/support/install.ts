import { spawnSync } from 'node:child_process';
import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createRepo, ENV, openRepo, PROJECT, scratch } from './repo.ts';

export const TEST_FILE = 'test/sum.test.ts';
export const PASSING = "test('adds', () => {\n  expect(sum(1, 2)).toBe(3);\n});\n";
export const SKIPPED = PASSING.replace('test(', 'test.skip(');
export const LOCAL = '.claude/settings.local.json';
export const SHARED = '.claude/settings.json';

/** A repository with one test, and a person with a home of their own who runs Vigía in it. */
export function createProject(files = {}) {
  const repo = createRepo({ [TEST_FILE]: PASSING, 'src/sum.ts': 'export const sum = (a, b) => a + b;\n', ...files });
  const home = openRepo(scratch());
  const run = (args, env = {}) => repo.vigia(args, { env: { HOME: home.root, ...env } });
  const settings = (file = LOCAL) => JSON.parse(repo.read(file));
  return { ...repo, home, run, settings, command: (file?) => settings(file).hooks.PostToolUse[0].hooks[0].command };
}

/** Skips the project's test, and reports the edit to an installed command through a shell, as Claude Code does. */
export function skipThrough(command, repo, { shell = '/bin/sh', cwd = repo.root, env = {} } = {}) {
  repo.write({ [TEST_FILE]: SKIPPED });
  const edit = { tool_name: 'Edit', tool_input: { file_path: repo.path(TEST_FILE) } };
  const input = JSON.stringify({ session_id: scratch(), cwd, hook_event_name: 'PostToolUse', ...edit });
  const options = { cwd, input, env: { ...ENV, CLAUDE_PROJECT_DIR: repo.root, ...env } };
  return spawnSync(shell, ['-c', command], { ...options, encoding: 'utf8' });
}

/** Another installation of the built package. Returns its launcher. */
export function copyVigia(folder, parts = ['bin', 'dist']) {
  const filter = (path) => !path.endsWith('bytecode');
  for (const part of parts) cpSync(join(PROJECT, part), join(folder, part), { recursive: true, filter });
  symlinkSync(join(PROJECT, 'node_modules'), join(folder, 'node_modules'));
  return join(folder, 'bin/vigia.cjs');
}

export function runCopy(launcher, args, project) {
  const env = { ...ENV, HOME: project.home.root };
  return spawnSync(process.execPath, [launcher, ...args], { cwd: project.root, env, encoding: 'utf8' });
}
