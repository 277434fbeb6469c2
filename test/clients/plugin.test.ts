import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claude } from '../../src/clients/claude.ts';
import { triggersOf } from '../../src/clients/client.ts';
import { pluginHook } from '../../src/setup/hook-command.ts';
import { converse, describeWith, mentions, runClient, skipByEdit } from '../rig/index.ts';
import { copyVigia, createProject, TEST_FILE } from '../support/install.ts';
import { PROJECT, scratch } from '../support/repo.ts';

const PLUGIN_PARTS = ['.claude-plugin', 'hooks', 'bin'];
const json = (file) => JSON.parse(readFileSync(join(PROJECT, file), 'utf8'));

test('the plugin has the version of the package, and the entries that `init` writes', () => {
  expect(json('.claude-plugin/plugin.json').version).toBe(json('package.json').version);
  const entries = Object.entries(json('hooks/hooks.json').hooks).flatMap(([event, groups]) =>
    groups.map(({ matcher, hooks }) => ({ event, matcher, command: hooks[0].command })),
  );
  const scriptFor = (event) => (/SessionStart|UserPromptSubmit/.test(event) ? 'hooks/start.cjs' : 'bin/vigia.cjs');
  expect(entries).toEqual(
    triggersOf(claude).map(({ event, matcher, occasion }) => ({
      event,
      matcher,
      command: pluginHook(scriptFor(event), occasion),
    })),
  );
});

function withPlugin(parts) {
  const [project, folder] = [createProject(), scratch()];
  copyVigia(folder, [...PLUGIN_PARTS, ...parts]);
  const place = { cwd: project.root, home: project.home.root };
  for (const args of [
    ['marketplace', 'add', folder],
    ['install', 'vigia@vigia'],
  ]) {
    expect(runClient('claude', { ...place, args: ['plugin', ...args] }).status).toBe(0);
  }
  const skipTest = () => converse('claude', { ...place, turns: skipByEdit(project.path(TEST_FILE)) });
  return { project, skipTest };
}

describeWith('claude', 'the Claude Code plugin', () => {
  test.each(['.', '.claude-plugin/plugin.json'])('passes strict validation of %s', (path) => {
    const { status, stdout } = runClient('claude', {
      cwd: scratch(),
      args: ['plugin', 'validate', '--strict', join(PROJECT, path)],
    });
    expect([status, stdout]).toEqual([0, expect.stringContaining('Validation passed')]);
  });

  test('catches a skipped test once installed, and doctor knows it', () => {
    const { project, skipTest } = withPlugin(['dist']);
    expect(mentions(skipTest().requests('main'), 'E weak-test')).toEqual([0, 0, 1]);
    expect(project.run(['doctor'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('plugin vigia@vigia caught'),
    });
  });

  test('tells a finding once when `init` has been run too', () => {
    const { project, skipTest } = withPlugin(['dist']);
    project.run(['init']);
    expect(mentions(skipTest().requests('main'), 'E weak-test')).toEqual([0, 0, 1]);
  });

  test('builds itself when it comes as source', () => {
    const { skipTest } = withPlugin(['src', 'scripts', 'corpus', 'package.json', 'tsconfig.json']);
    expect(mentions(skipTest().requests('main'), 'E weak-test')).toEqual([0, 0, 1]);
  });

  test('tells the person when it cannot run', () => {
    expect(withPlugin([]).skipTest().stdout).toContain('The plugin is not built');
  });
});
