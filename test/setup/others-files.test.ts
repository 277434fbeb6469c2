import { mkdirSync, readdirSync, readlinkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { copyVigia, createProject, LOCAL, runCopy, SHARED } from '../support/install.ts';
import { openRepo, scratch } from '../support/repo.ts';
import { createSession } from '../support/session.ts';

// Setting up and removing Vigía may remove or replace only what Vigía made itself.

test.each([
  ['the project', [], LOCAL],
  ['the home', ['--user'], SHARED],
])('an empty settings file in %s outlasts init and uninstall', (_where, options, file) => {
  const project = createProject();
  const holder = (options.length > 0 ? project.home : project).write({ [file]: '{}\n' });
  project.run(['init', ...options]);
  expect(holder.read(file)).toContain('vigia');
  project.run(['uninstall', ...options]);
  expect(holder.read(file)).toBe('{}\n');
});

test('so does an empty folder', () => {
  const project = createProject();
  mkdirSync(project.path('.claude'));
  project.run(['init']);
  project.run(['uninstall']);
  expect(readdirSync(project.path('.claude'))).toEqual([]);
});

test('so does a link to settings that did not exist yet', () => {
  const [project, target] = [createProject(), join(scratch(), 'dotfile.json')];
  mkdirSync(project.path('.claude'));
  symlinkSync(target, project.path(LOCAL));
  expect(project.run(['init']).status).toBe(0);
  project.run(['uninstall']);
  expect(readlinkSync(project.path(LOCAL))).toBe(target);
});

test("the person's own line in git's exclude file stays", () => {
  const project = createProject().write({ '.git/info/exclude': `/${LOCAL}\n` });
  project.vigia(['init']);
  project.vigia(['uninstall']);
  expect(project.read('.git/info/exclude')).toBe(`/${LOCAL}\n`);
});

test("the copy out of npx's cache replaces an earlier copy, and no folder of the person's", () => {
  const launcher = copyVigia(join(scratch(), '_npx/0a1b/node_modules/vigia'));
  const [project, other] = [createProject(), createProject()];
  expect([1, 2].map(() => runCopy(launcher, ['init'], project).status)).toEqual([0, 0]);

  const notes = `.local/share/vigia/${version}/notes.txt`;
  other.home.write({ [notes]: 'my own text' });
  expect(runCopy(launcher, ['init'], other)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('in the way'),
  });
  expect(other.home.read(notes)).toBe('my own text');
});

test.each(['vigia-bin', 'vigia-bin/vigia'])("a file at %s, beside the agent's environment file, stays", (name) => {
  const folder = openRepo(scratch()).write({ [name]: 'my own text' });
  createSession(createProject(), { env: { CLAUDE_ENV_FILE: folder.path('env') } }).start();
  expect(folder.read(name)).toBe('my own text');
});

test('files where the launcher would keep bytecode stay, and it still runs', () => {
  const [project, install] = [createProject(), openRepo(scratch())];
  const launcher = copyVigia(install.root);
  install.write({ 'dist/bytecode': 'my own text' });
  project.home.write({ '.cache/vigia': 'my own text' });
  expect(runCopy(launcher, ['--version'], project).stdout).toBe(`${version}\n`);
  expect([install.read('dist/bytecode'), project.home.read('.cache/vigia')]).toEqual(['my own text', 'my own text']);
});
