import { expect, test } from 'vitest';
import { call, converse, describeWith, mentions } from '../rig/index.ts';
import { PASSING, TEST_FILE } from '../support/install.ts';
import { createRepo, openRepo, scratch } from '../support/repo.ts';

function folderOfRepos() {
  const [folder, env] = [openRepo(scratch()), { HOME: scratch() }];
  for (const name of ['api', 'web']) {
    createRepo({ [TEST_FILE]: PASSING }, folder.write({ [`${name}/README.md`]: '' }).path(name));
  }
  return { folder, home: env.HOME, run: (...args) => folder.vigia(args, { env }) };
}

test('init, doctor and uninstall work in a folder that holds repositories', () => {
  const { folder, run } = folderOfRepos();
  folder.write({ 'web/vigia.json': '{"version": 1, "enforce": true}' });
  expect(run('init', '--shared').status).toBe(2);
  expect(run('init')).toMatchObject({ status: 0, stdout: expect.not.stringMatching(/^!/m) });
  expect(folder.read('.claude/settings.local.json')).toContain('PreToolUse');
  expect(run('doctor')).toMatchObject({ status: 0, stdout: expect.stringContaining('caught a skipped test') });
  expect(run('uninstall').stdout).toContain('Removed Vigía from .claude/settings.local.json');
});

describeWith('claude', 'Claude Code, started in such a folder', () => {
  test('hears of a test that its command skipped', () => {
    const { folder, home, run } = folderOfRepos();
    run('init');
    const turns = [call('Bash', { command: `sed -i 's/test(/test.skip(/' web/${TEST_FILE}` })];
    const requests = converse('claude', { cwd: folder.root, home, turns }).requests('main');
    expect(mentions(requests, 'E weak-test')).toEqual([0, 1]);
  });
});
