import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { call, converse, describeWith, mentions, skipByEdit } from '../rig/index.ts';
import { createProject, LOCAL, TEST_FILE } from '../support/install.ts';

const SKIP = 'E weak-test';

function sessionIn(project, turns, options = {}) {
  return converse('claude', { cwd: project.root, home: project.home.root, turns, ...options });
}

function installedProject(...args) {
  const project = createProject();
  project.run(['init', ...args]);
  return project;
}

describeWith('claude', 'Claude Code, set up by `vigia init` alone', () => {
  test('hears of a skip through Edit and a stub through a failing command, each in the next request, once', () => {
    const project = installedProject();
    const { requests, stdout } = sessionIn(project, [
      ...skipByEdit(project.path(TEST_FILE)),
      call('Bash', { command: "echo '// TODO: apply the coupon' >> src/sum.ts; exit 3" }),
      call('Bash', { command: 'echo again' }),
    ]);
    expect(mentions(requests('main'), SKIP)).toEqual([0, 0, 1, 1, 1]);
    expect(mentions(requests('main'), 'W stub-prod')).toEqual([0, 0, 0, 1, 1]);
    expect(stdout).toMatch(/"informational".*\[vigia\]/);
  });

  test('is still watched after a cd, and can run `vigia list`', () => {
    const project = installedProject();
    const { requests } = sessionIn(project, [
      call('Bash', { command: 'cd src' }),
      ...skipByEdit(project.path(TEST_FILE)),
      call('Bash', { command: 'vigia list' }),
    ]);
    expect(mentions(requests('main'), SKIP)).toEqual([0, 0, 0, 1, 2]);
  });

  test('is watched in a worktree that it enters', () => {
    const project = installedProject();
    const { requests } = sessionIn(project, [
      call('EnterWorktree', { name: 'side' }),
      ...skipByEdit(project.path(`.claude/worktrees/side/${TEST_FILE}`)),
    ]);
    expect(mentions(requests('main'), SKIP)).toEqual([0, 0, 0, 1]);
  });

  test.each([[[]], [['--user']]])('is watched when launched from a subfolder, after init %j', (args) => {
    const project = installedProject(...args);
    const { requests } = sessionIn(project, skipByEdit(project.path(TEST_FILE)), { cwd: project.path('test') });
    expect(mentions(requests('main'), SKIP)).toEqual([0, 0, 1]);
  });

  test('hears what a subagent left open, and the subagent hears it too', () => {
    const project = installedProject();
    const task = { description: 'Fix', prompt: 'SUBTASK', subagent_type: 'general-purpose', run_in_background: false };
    const subagents = { SUBTASK: skipByEdit(project.path(TEST_FILE)) };
    const { requests } = sessionIn(project, [call('Agent', task)], { subagents });
    expect(mentions(requests('SUBTASK'), SKIP)).toEqual([0, 0, 1]);
    expect(mentions(requests('main'), SKIP)).toEqual([0, 1]);
  });

  test("shows a teammate without Vigía nothing of the team's hooks", () => {
    const project = installedProject('--shared');
    const options = { args: ['--include-hook-events'] };
    const { stdout } = sessionIn(project, skipByEdit(project.path(TEST_FILE)), options);
    const outcomes = stdout.match(/.*"hook_response".*/g).map((line) => JSON.parse(line));
    expect(outcomes.map(({ outcome, output }) => outcome + output)).toEqual(Array(4).fill('success'));
  });

  test.each([
    { statusLine: 'mine' },
    { env: [] },
    { env: { RETRIES: 1 } },
    { permissions: { allow: 'Bash' } },
    { permissions: { allow: ['Bash(ls)'], defaultMode: 'acceptEdits' }, somethingNew: 1 },
    { hooks: { PreToolUse: [{ type: 'command', command: 'true' }] } },
    { hooks: { Notification: [{ type: 'command', command: 'true' }] } },
  ])('skips settings with %j exactly when doctor says that it does', (extra) => {
    const project = installedProject();
    const { hooks } = project.settings();
    project.write({ [LOCAL]: JSON.stringify({ ...extra, hooks: { ...hooks, ...extra.hooks } }) });
    sessionIn(project, []);
    expect(project.run(['doctor']).stdout.includes('skips all of')).toBe(!existsSync(project.path('.vigia')));
  });
});
