import { existsSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createProject, LOCAL, SHARED } from '../support/install.ts';
import { openRepo, PROJECT, scratch } from '../support/repo.ts';

const MINE = { type: 'command', command: 'prettier --write' };
const OWN_SETTINGS = `\uFEFF{\r
\t"permissions": { "allow": ["Bash(ls)", "Read"] },\r
\t"hooks": {\r
\t\t"PostToolUse": [\r
\t\t\t{ "matcher": "Edit", "hooks": [${JSON.stringify(MINE)}] }\r
\t\t]\r
\t}\r
}\r
`;
const statusLine = (command) => JSON.stringify({ statusLine: { type: 'command', command } });

test('writes local settings, keeps them out of git, and says that prompts are stored', () => {
  const project = createProject();
  const { status, stdout } = project.run(['init']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/prompts .* are stored/);
  expect(stdout).not.toMatch(/^!/m);
  expect(Object.keys(project.settings().hooks)).toEqual([
    'SessionStart',
    'UserPromptSubmit',
    'PostToolUse',
    'PostToolUseFailure',
    'Stop',
  ]);
  expect(project.git('status', '--porcelain')).toBe('');
});

test('keeps what was there, changes nothing the second time, and is undone to the byte', () => {
  const project = createProject();
  project.write({ [LOCAL]: OWN_SETTINGS });
  project.run(['init']);
  const first = project.read(LOCAL);
  expect(JSON.parse(first.slice(1)).hooks.PostToolUse.map(({ hooks }) => hooks[0].command)).toEqual([
    MINE.command,
    expect.stringContaining('vigia.cjs hook'),
    expect.stringContaining('vigia.cjs hook'),
  ]);
  expect(project.run(['init']).stdout).toContain('was already');
  expect(project.read(LOCAL)).toBe(first);
  project.run(['uninstall']);
  expect(project.read(LOCAL)).toBe(OWN_SETTINGS);
});

test("replaces a bare `vigia hook`, but not a person's command that calls it", () => {
  const project = createProject();
  const handlers = [MINE, { ...MINE, command: 'vigia hook' }, { ...MINE, command: 'log && vigia hook' }];
  project.write({ [LOCAL]: JSON.stringify({ hooks: { Stop: [{ hooks: handlers }] } }) });
  project.run(['init']);
  project.run(['uninstall']);
  expect(project.settings()).toEqual({ hooks: { Stop: [{ hooks: [handlers[0], handlers[2]] }] } });
});

test.each([
  ['{\n  "model": "x",\n}', `${LOCAL}:3:1: not valid JSON`],
  ['{"hooks": []}', `${LOCAL}: "hooks" must be an object`],
  ['{"hooks": {"Stop": {}}}', `${LOCAL}: "hooks.Stop" must be a list`],
])('refuses %j and changes nothing', (text, message) => {
  const project = createProject();
  project.write({ [LOCAL]: text });
  expect(project.run(['init'])).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
  expect(project.read(LOCAL)).toBe(text);
  expect(existsSync(project.path('.git/info/exclude'))).toBe(false);
});

test.each([
  [['--shared', '--user'], 'choose one'],
  [['--client', 'cursor'], 'takes claude, codex, gemini, copilot'],
  [['--shared', '--runtime', 'bun'], 'for the team'],
])('refuses %j', (args, message) => {
  expect(createProject().run(['init', ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test('outside a repository only --user works, and it follows CLAUDE_CONFIG_DIR', () => {
  const [folder, config] = [openRepo(scratch()), openRepo(scratch())];
  const env = { CLAUDE_CONFIG_DIR: config.root };
  expect(folder.vigia(['init'], { env }).stderr).toContain('use --user');
  folder.vigia(['init', '--user'], { env });
  expect(config.read('settings.json')).toContain('vigia.cjs hook');
});

test('registers the hook before edits only while vigia.json has a use for it', () => {
  const project = createProject();
  const matcherWith = (config) => {
    project.write({ 'vigia.json': JSON.stringify({ version: 1, ...config }) });
    project.run(['init']);
    return project.settings().hooks.PreToolUse?.map(({ matcher }) => matcher);
  };
  expect(matcherWith({ enforce: true })).toEqual(['Edit|Write|MultiEdit|NotebookEdit']);
  expect(matcherWith({ approval: { specs: ['specs/**'], guards: ['src/**'] } })).toEqual(['ExitPlanMode']);
  expect(matcherWith({})).toBeUndefined();
});

describe('a file that is meant for commit names no path of this machine', () => {
  test.each([
    ['--shared', ['--shared'], {}, SHARED],
    ['tracked local settings', [], { [LOCAL]: '{}' }, LOCAL],
    [
      "Gemini's tracked settings",
      ['--client', 'gemini'],
      { '.gemini/settings.json': '{} // team' },
      '.gemini/settings.json',
    ],
  ])('%s', (_case, args, files, file) => {
    const project = createProject(files);
    project.run(['init', ...args]);
    expect(project.commit().git('show', '--name-only', '--format=')).toBe(file);
    expect(project.read(file)).toContain('vigia hook');
    for (const text of [PROJECT, process.execPath, 'npx', 'statusLine']) expect(project.read(file)).not.toContain(text);
  });

  test("Codex's one file is private until it is shared", () => {
    const project = createProject();
    project.run(['init', '--client', 'codex']);
    expect(project.git('status', '--porcelain')).toBe('');
    project.run(['init', '--client', 'codex', '--shared']);
    expect(project.git('status', '--porcelain')).toBe('?? .codex/');
    expect(project.read('.codex/hooks.json')).not.toContain(PROJECT);
  });

  test('settings behind a linked folder are kept out of git where they really are', () => {
    const project = createProject({ 'agents/README.md': '' });
    symlinkSync('agents', project.path('.claude'));
    project.commit();
    expect(project.run(['init']).status).toBe(0);
    expect(project.read('agents/settings.local.json')).toContain(PROJECT);
    expect(project.git('status', '--porcelain')).toBe('');
  });
});

describe('the status line', () => {
  test('is installed where the person has none', () => {
    const project = createProject();
    project.run(['init', '--shared']);
    expect(project.settings().statusLine).toMatchObject({
      command: expect.stringContaining('statusline'),
      refreshInterval: 5,
    });
  });

  test.each(['local', 'shared', 'user'])('never displaces one in the %s settings', (scope) => {
    const project = createProject();
    const holder = scope === 'user' ? project.home : project;
    const file = scope === 'local' ? LOCAL : SHARED;
    holder.write({ [file]: statusLine('mine; vigia statusline') });
    expect(project.run(['init']).stdout).toContain('printf %s "$input"');
    expect(project.read(LOCAL)).not.toContain('vigia.cjs statusline');
    project.run(['uninstall']);
    expect(JSON.parse(holder.read(file)).statusLine.command).toBe('mine; vigia statusline');
  });

  test('gives way to one that the person adds later', () => {
    const project = createProject();
    project.run(['init']);
    project.home.write({ [SHARED]: statusLine('mine') });
    expect(project.run(['doctor']).stdout).toContain('hides yours in ~/.claude/settings.json');
    project.run(['init']);
    expect(project.settings().statusLine).toBeUndefined();
  });
});

test('uninstall takes options to narrow it, and otherwise leaves no trace', () => {
  const project = createProject();
  for (const args of [[], ['--user'], ['--client', 'gemini']]) project.run(['init', ...args]);
  const present = () =>
    [project.path('.claude'), project.home.path('.claude'), project.path('.gemini')].map(existsSync);
  project.run(['uninstall', '--user']);
  expect(present()).toEqual([true, false, true]);
  project.run(['uninstall']);
  expect(present()).toEqual([false, false, false]);
  expect(project.read('.git/info/exclude')).toBe('');
  expect(project.run(['uninstall'])).toMatchObject({ status: 0, stdout: expect.stringContaining('nothing to remove') });
});
