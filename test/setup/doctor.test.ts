import { existsSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { copyVigia, createProject, LOCAL, runCopy, SHARED } from '../support/install.ts';
import { openRepo, scratch } from '../support/repo.ts';
import { createSession } from '../support/session.ts';

function problemsIn(project, env = {}) {
  const { status, stdout } = project.run(['doctor', '--format', 'json'], env);
  const { ok, problems } = JSON.parse(stdout);
  expect([status, ok]).toEqual(problems.length === 0 ? [0, true] : [1, false]);
  return problems.map(({ problem, fix }) => `${problem} => ${fix}`);
}

function installedProject() {
  const project = createProject();
  project.run(['init']);
  return project;
}

test.each(['claude', 'codex', 'gemini', 'copilot', 'opencode', 'cursor'])(
  'proves that the hook works in %s, and leaves no trace',
  (client) => {
    const project = createProject();
    project.run(['init', '--client', client]);
    const { status, stdout } = project.run(['doctor']);
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(/caught a skipped test.*parsers: .*imports can be checked/s),
    ]);
    expect(existsSync(project.path('.vigia'))).toBe(false);
  },
);

test('names the wasm parsers when they are in use', () => {
  expect(installedProject().run(['doctor'], { VIGIA_PARSER: 'wasm' }).stdout).toContain('parsers: wasm');
});

test('notices that nothing is installed, or that there is no repository', () => {
  expect(problemsIn(createProject())).toEqual(["Vigía is in no client's settings here => vigia init"]);
  expect(openRepo(scratch()).vigia(['doctor'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('git init'),
  });
});

test('notices that Vigía has moved, and its fix works', () => {
  const project = createProject();
  const launcher = copyVigia(scratch());
  runCopy(launcher, ['init', '--user'], project);
  rmSync(launcher);
  expect(problemsIn(project)).toEqual([expect.stringMatching(/did not report a skipped test.* => vigia init --user$/)]);
  project.run(['init', '--user']);
  expect(problemsIn(project)).toEqual([]);
});

test.each([
  ['a trailing comma', (text) => text.replace(/\n\}\n$/, ',\n}\n'), /settings.local.json:\d+:1: .*trailing comma/],
  ['a wrong type', (text) => text.replace('{', '{"model": 1,'), /skips all of .* "model"/],
  ['a matcher in the wrong case', (text) => text.replace('Edit|', 'edit|'), /on PostToolUse for Edit => vigia init/],
  ['a misspelt event', (text) => text.replace('"Stop"', '"stop"'), /on Stop => vigia init/],
  ['an asynchronous hook', (text) => text.replace('"timeout"', '"async": true, "timeout"'), /on SessionStart/],
])('notices %s', (_fault, damage, problem) => {
  const project = installedProject();
  project.write({ [LOCAL]: damage(project.read(LOCAL)) });
  expect(problemsIn(project)).toEqual([expect.stringMatching(problem)]);
});

test('notices hooks that are switched off elsewhere', () => {
  const project = installedProject();
  project.home.write({ [SHARED]: '{"disableAllHooks": true}' });
  expect(problemsIn(project, { VIGIA_OFF: '1' })).toEqual([
    expect.stringContaining('~/.claude/settings.json turns the hook off'),
    expect.stringContaining('unset VIGIA_OFF'),
  ]);
});

test('notices enforcement that no hook carries out', () => {
  const project = installedProject();
  project.write({ 'vigia.json': '{"version": 1, "enforce": true}' });
  expect(problemsIn(project)).toEqual([expect.stringMatching(/PreToolUse .* which vigia.json needs => vigia init$/)]);
});

test('notices hooks that Codex has not been told to trust', () => {
  const project = createProject();
  project.run(['init', '--client', 'codex']);
  project.home.write({ '.codex/config.toml': 'model = "x"\n' });
  expect(problemsIn(project)).toEqual([expect.stringContaining('until you approve them')]);

  const approval = (event) => `[hooks.state."${project.path('.codex/hooks.json')}:${event}:0"]\n`;
  const events = ['session_start:0', 'user_prompt_submit:0', 'post_tool_use:0', 'post_tool_use:1', 'stop:0'];
  project.home.write({ '.codex/config.toml': events.map(approval).join('') });
  expect(problemsIn(project)).toEqual([]);
});

test('notices a plugin that is enabled but not installed', () => {
  const project = createProject({ [SHARED]: '{"enabledPlugins": {"vigia@vigia": true}}' });
  expect(problemsIn(project)).toEqual([expect.stringContaining('=> claude plugin install vigia@vigia')]);
});

test("finds the main worktree's hooks from a linked one", () => {
  const linked = scratch();
  installedProject().git('worktree', 'add', '--quiet', linked);
  expect(openRepo(linked).vigia(['doctor']).status).toBe(0);
});

test("notices that OpenCode's plugin is gone", () => {
  const project = createProject();
  project.run(['init', '--client', 'opencode']);
  project.write({ '.opencode/plugins/vigia.ts': null });
  expect(problemsIn(project)).toEqual([expect.stringMatching(/plugin is not at .* => vigia init --client opencode$/)]);
});

test("says for each client when its last event arrived, which is never a trial's", () => {
  const project = installedProject();
  project.run(['init', '--client', 'gemini']);
  expect(project.run(['doctor']).stdout).toContain('Claude Code: no event has arrived here yet');
  createSession(project).start();
  expect(project.run(['doctor']).stdout).toMatch(
    /Claude Code: its last event here arrived less than a minute ago.*Gemini CLI: no event/s,
  );
  const earlier = Math.round(Date.now() / 1000) - 2.5 * 86_400;
  project.write({ '.vigia/log': project.read('.vigia/log').replace(/"at":\d+/, `"at":${earlier}`) });
  expect(project.run(['doctor']).stdout).toContain('arrived 2 days ago');
});

test('names a vigia.json in a subfolder, unless git ignores it', () => {
  const project = installedProject();
  project.write({ 'apps/web/vigia.json': '{}', 'build/vigia.json': '{}', '.gitignore': 'build' });
  expect(problemsIn(project)).toEqual([expect.stringContaining('apps/web/vigia.json is ignored')]);
});

test('does not run a committed command that someone has changed', () => {
  const project = createProject();
  project.run(['init', '--shared']);
  project.write({ [SHARED]: project.read(SHARED).replaceAll('; v=', '; touch ran; v=') }).commit();
  expect(problemsIn(project)).toEqual([expect.stringContaining('was not run => vigia init --shared')]);
  expect(existsSync(project.path('ran'))).toBe(false);
});
