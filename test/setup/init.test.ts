import { chownSync, existsSync, linkSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CLIENTS } from '../../src/clients/index.ts';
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
  expect(stdout).toMatch(/prompts .* are kept/);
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
  [['--client', 'vim'], 'takes claude, codex, gemini, copilot, opencode, cursor'],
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

describe('uninstall', () => {
  test('undoes a bare init, and names what is left with the command that removes it', () => {
    const project = createProject();
    for (const args of [['--shared'], ['--user'], ['--client', 'gemini'], []]) project.run(['init', ...args]);
    const [team, user] = [project.commit().read(SHARED), project.home.read(SHARED)];
    const { stdout } = project.run(['uninstall']);
    expect([existsSync(project.path(LOCAL)), project.read(SHARED), project.home.read(SHARED)]).toEqual([
      false,
      team,
      user,
    ]);

    const advised = stdout.match(/(?<=To remove it: vigia ).*/g);
    expect(advised).toEqual(['uninstall --shared', 'uninstall --user', 'uninstall --client gemini']);
    for (const command of advised) project.run(command.split(' '));
    expect(project.run(['uninstall']).stdout).toBe('Vigía is in none of these settings; nothing to remove.\n');
  });

  test("leaves a client's only file alone once it is the team's", () => {
    const project = createProject();
    project.run(['init', '--client', 'codex', '--shared']);
    project.commit();
    expect(project.run(['uninstall', '--client', 'codex']).stdout).toContain('vigia uninstall --client codex --shared');
    expect(project.git('status', '--porcelain')).toBe('');
  });

  test('with --all leaves no trace', () => {
    const project = createProject();
    const before = readdirSync(project.root);
    project.run(['init', '--user']);
    for (const { name } of CLIENTS) project.run(['init', '--client', name]);
    expect(project.git('status', '--porcelain')).toBe('');
    project.run(['uninstall', '--all']);
    expect([readdirSync(project.root), existsSync(project.home.path('.claude'))]).toEqual([before, false]);
    expect(project.read('.git/info/exclude')).toBe('');
  });
});

test('a settings file keeps its other names', () => {
  const project = createProject().write({ [LOCAL]: '{}' });
  linkSync(project.path(LOCAL), project.path('dotfile.json'));
  project.vigia(['init']);
  expect(project.read('dotfile.json')).toContain('vigia');
  expect(statSync(project.path(LOCAL)).nlink).toBe(2);
});

test.runIf(process.getuid?.() === 0)('a settings file keeps its owner when root runs init', () => {
  const project = createProject().write({ [LOCAL]: '{}' });
  chownSync(project.path(LOCAL), 1234, 5678);
  project.vigia(['init']);
  expect(project.read(LOCAL)).toContain('vigia');
  expect(statSync(project.path(LOCAL))).toMatchObject({ uid: 1234, gid: 5678 });
});

describe('Cursor', () => {
  const MY_HOOKS = '{\n  "version": 1,\n  "hooks": {\n    "stop": [{ "command": "./notify.sh" }]\n  }\n}\n';

  test("gets handlers in its own format beside the person's, and init says that it was not run", () => {
    const project = createProject();
    project.home.write({ '.cursor/hooks.json': MY_HOOKS });
    expect(project.run(['init', '--client', 'cursor', '--user']).stdout).toMatch(/has not been run in Cursor[^!]*$/);
    expect(JSON.parse(project.home.read('.cursor/hooks.json')).hooks.postToolUse[0]).toMatchObject({
      matcher: 'Write|Delete',
      command: expect.stringContaining('hook --client cursor'),
    });
    project.run(['uninstall', '--client', 'cursor', '--user']);
    expect(project.home.read('.cursor/hooks.json')).toBe(MY_HOOKS);
  });
});

test("OpenCode's plugin does not replace a file of the person's", () => {
  const project = createProject({ '.opencode/plugins/vigia.ts': 'my own text' });
  expect(project.run(['init', '--client', 'opencode'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('not written by'),
  });
  expect(project.git('status', '--porcelain', '--ignored')).toBe('');
});
