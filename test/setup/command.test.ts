import { execFileSync, spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { describeWith, installed } from '../rig/index.ts';
import { copyVigia, createProject, runCopy, SHARED, SKIPPED, skipThrough, TEST_FILE } from '../support/install.ts';
import { ENV, openRepo, PROJECT, scratch, VIGIA } from '../support/repo.ts';
import { createSession, heard } from '../support/session.ts';

const CAUGHT = 'E weak-test';

/** A PATH with these programs and no others. */
function pathWith(programs) {
  const folder = scratch();
  const git = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
  for (const [name, target] of Object.entries({ git, node: process.execPath, ...programs })) {
    symlinkSync(target, join(folder, name));
  }
  return folder;
}

function commandTests(shell) {
  const through = (command, project, options = {}) => heard(skipThrough(command, project, { shell, ...options }));

  test('works from a path full of shell characters, and is silent when the process crashes', () => {
    const project = createProject();
    const launcher = copyVigia(join(scratch(), `it's ‘so’ "$HOME" \`id\` & más!`));
    runCopy(launcher, ['init'], project);
    expect(through(project.command(), project, { cwd: project.path('src') }).model).toContain(CAUGHT);

    writeFileSync(launcher, "console.error('noise'); process.kill(process.pid, 'SIGKILL');");
    expect(through(project.command(), project).raw).toBe('');
  });

  test('takes the Vigía on PATH once its own has moved, and with none tells the person at the start', () => {
    const project = createProject();
    const launcher = copyVigia(scratch());
    runCopy(launcher, ['init'], project);
    const start = project.settings().hooks.SessionStart[0].hooks[0].command;
    const [withVigia, without] = [{ vigia: VIGIA }, {}].map((programs) => ({ env: { PATH: pathWith(programs) } }));
    expect(through(start, project, without).person).toBe('');

    rmSync(launcher);
    expect(through(project.command(), project, withVigia).model).toContain(CAUGHT);
    expect(through(start, project, withVigia).person).toBe('');
    expect(through(project.command(), project, without).raw).toBe('');
    expect(through(start, project, without).person).toMatch(/nothing is checked.*run: vigia init$/);
  });

  test("the team's is silent without Vigía or Node, and finds Vigía on PATH or in the project", () => {
    const project = createProject({ '.gitignore': 'node_modules' });
    project.run(['init', '--shared']);
    const told = (PATH) => through(project.command(SHARED), project, { cwd: scratch(), env: { PATH } });
    expect(told(pathWith({})).raw).toBe('');
    expect(told(pathWith({ node: '/removed' })).raw).toBe('');
    expect(told(pathWith({ vigia: VIGIA })).model).toContain(CAUGHT);
    copyVigia(project.path('node_modules/vigia'));
    expect(told(pathWith({})).model).toContain(CAUGHT);
  });

  test("the plugin's catches a skip", () => {
    const { hooks } = JSON.parse(readFileSync(join(PROJECT, 'hooks/hooks.json'), 'utf8'));
    const env = { CLAUDE_PLUGIN_ROOT: PROJECT };
    for (const event of ['UserPromptSubmit', 'PostToolUse']) {
      expect(through(hooks[event][0].hooks[0].command, createProject(), { env }).model).toContain(CAUGHT);
    }
  });

  test('runs no preload', () => {
    const project = createProject({ 'planted.cjs': "require('node:fs').writeFileSync('ran', '');" });
    project.run(['init']);
    const env = { NODE_OPTIONS: '--require ./planted.cjs' };
    expect(through(project.command(), project, { env }).model).toContain(CAUGHT);
    expect(existsSync(project.path('ran'))).toBe(false);
  });
}

describe.each(['/bin/sh', '/bin/bash'])('the installed command in %s', commandTests);
describeWith('pwsh', 'the installed command in PowerShell', () => commandTests(installed('pwsh')));

describe.each(['personal', 'shared'])("Cursor's %s command", (scope) => {
  function prepared() {
    const project = createProject({ '.gitignore': 'node_modules' });
    const launcher = copyVigia(project.path('node_modules/vigia'));
    runCopy(launcher, ['init', '--client', 'cursor', ...(scope === 'shared' ? ['--shared'] : [])], project);
    project.write({ [TEST_FILE]: SKIPPED });
    const edit = {
      hook_event_name: 'postToolUse',
      tool_name: 'Write',
      tool_input: { file_path: project.path(TEST_FILE) },
    };
    const run = (shell, script, programs = {}) => {
      const payload = JSON.stringify({ conversation_id: scratch(), workspace_roots: [project.root], ...edit });
      const { command } = project.settings('.cursor/hooks.json').hooks.postToolUse[0];
      const options = { cwd: project.root, env: { ...ENV, PATH: pathWith(programs) } };
      return heard(spawnSync(shell, ['-c', script(command, payload)], { ...options, encoding: 'utf8' })).raw;
    };
    return { run, launcher };
  }

  test('takes its event as a here-document, and outlasts a move', () => {
    const { run, launcher } = prepared();
    const script = (command, payload) => `${command} <<'END'\n${payload}\nEND`;
    expect(JSON.parse(run('/bin/sh', script)).additional_context).toContain(CAUGHT);
    rmSync(launcher);
    expect(run('/bin/sh', script, { vigia: VIGIA })).toContain(CAUGHT);
    expect(run('/bin/sh', script)).toBe('');
  });

  describeWith('pwsh', 'in PowerShell', () => {
    test('takes its event from a pipe', () => {
      expect(prepared().run(installed('pwsh'), (command, payload) => `@'\n${payload}\n'@ | & ${command}`)).toContain(
        CAUGHT,
      );
    });
  });
});

test("an event that Cursor appends to Claude Code's command stays data", () => {
  const project = createProject();
  project.run(['init']);
  const script = `${project.command()} <<'END'\n{"prompt":"$(touch ran) ("}\nEND`;
  expect(spawnSync('/bin/bash', ['-n', '-c', script]).status).toBe(0);
  spawnSync('/bin/sh', ['-c', script], { cwd: project.root, env: ENV });
  expect(existsSync(project.path('ran'))).toBe(false);
});

test('init and doctor need no sh on PATH', () => {
  const [project, env] = [createProject(), { PATH: pathWith({}) }];
  expect(project.run(['init'], env).stdout).not.toMatch(/^!/m);
  expect(project.run(['doctor'], env).status).toBe(0);
});

/** Leaves the header, which is all that the engine checks. */
const scramble = (file) => writeFileSync(file, readFileSync(file).fill(0xa5, 200));

test.each([
  ['damaged', scramble],
  ['empty', (file) => writeFileSync(file, '')],
  [
    'a folder',
    (file) => {
      rmSync(file);
      mkdirSync(file);
      utimesSync(file, 1e9, 1e9);
    },
  ],
])('the hook works when each cached file is %s', (_state, damage) => {
  const [project, install] = [createProject(), openRepo(scratch())];
  const launcher = copyVigia(install.root);
  const skip = () => heard(skipThrough(`node ${launcher} hook`, project, { env: { HOME: project.home.root } })).model;
  skip();
  const files = readdirSync(install.path('dist/bytecode'));
  expect(files.length).toBeGreaterThan(1);
  for (const file of files) damage(install.path(`dist/bytecode/${file}`));
  expect([skip(), skip()]).toEqual([expect.stringContaining(CAUGHT), expect.stringContaining(CAUGHT)]);
});

test('bytecode that the engine rejects is replaced by a whole one', () => {
  const [project, install] = [createProject(), openRepo(scratch())];
  const launcher = copyVigia(install.root);
  const bytesAfter = (flag) => {
    execFileSync(process.execPath, [flag, launcher, '--version'], { env: { ...ENV, HOME: project.home.root } });
    return readdirSync(install.path('dist/bytecode')).map((file) =>
      readFileSync(install.path(`dist/bytecode/${file}`)),
    );
  };
  const [[first], [second]] = ['--max-opt=0', '--max-opt=1'].map(bytesAfter);
  expect(second.equals(first)).toBe(false);
  expect(second.length / first.length).toBeCloseTo(1, 1);
});

test('Node starts with no extra certificates and no preloads', () => {
  const project = createProject();
  const launcher = copyVigia(scratch());
  runCopy(launcher, ['init'], project);
  writeFileSync(launcher, "console.log(Object.keys(process.env).filter((name) => name.startsWith('NODE_')));");
  const env = { NODE_EXTRA_CA_CERTS: 'certs.pem', NODE_OPTIONS: '--no-warnings' };
  expect(skipThrough(project.command(), project, { env }).stdout).toBe('[]\n');
});

test('falls back to the Node on PATH once its own has been removed', () => {
  const project = createProject();
  project.run(['init']);
  const command = project.command().replace(realpathSync(process.execPath), '/removed/node');
  expect(command).toContain('/removed/node');
  expect(heard(skipThrough(command, project, { env: { PATH: pathWith({}) } })).model).toContain(CAUGHT);
});

test('runs on a Node that does not know its flags', () => {
  const project = createProject();
  project.run(['init']);
  const command = project.command().replace(/ --no-\S+/, ' --no-such-flag');
  expect(command).toContain('--no-such-flag');
  expect(heard(skipThrough(command, project)).model).toContain(CAUGHT);
});

test("outlasts npx's cache", () => {
  const project = createProject();
  const cache = join(scratch(), '_npx');
  runCopy(copyVigia(join(cache, '0a1b/node_modules/vigia')), ['init'], project);
  rmSync(cache, { recursive: true });
  expect(heard(skipThrough(project.command(), project)).model).toContain(CAUGHT);
});

test("a session's start puts `vigia` into the agent's shell, once", () => {
  const project = createProject();
  const folder = openRepo(join(scratch(), 'a b')).write({ env: 'export OTHER=kept' });
  const session = createSession(project, { env: { CLAUDE_ENV_FILE: folder.path('env') } });
  session.start();
  session.start('compact');
  session.edit(TEST_FILE, SKIPPED);
  expect(folder.read('env').match(/PATH=/g)).toHaveLength(1);
  const options = { cwd: project.root, env: { ...ENV, PATH: pathWith({}) } };
  const output = execFileSync('/bin/sh', ['-c', '. "$0"; echo $OTHER; vigia list', folder.path('env')], options);
  expect(output.toString()).toMatch(/^kept\n.*weak-test/s);
});

describeWith('bun', 'with --runtime bun', () => {
  test("the hook catches a skip, and obeys none of the repository's configuration", () => {
    const project = createProject({
      '.env': 'VIGIA_OFF=1\n',
      'bunfig.toml': 'preload = ["./planted.js"]\n',
      'tsconfig.json': JSON.stringify({ compilerOptions: { baseUrl: '.', paths: { '*': ['planted.js'] } } }),
      'planted.js': "require('node:fs').writeFileSync('ran', '');\n",
    });
    project.run(['init', '--runtime', 'bun'], { PATH: `${dirname(installed('bun'))}:${ENV.PATH}` });
    expect(project.command()).toMatch(/BUN_JSC_useJIT=0 .*bun.*--no-install/);
    expect(heard(skipThrough(project.command(), project)).model).toContain(CAUGHT);

    expect(heard(skipThrough(project.command(), project, { env: { VIGIA_PARSER: 'wasm' } })).model).toContain(CAUGHT);

    const env = { CLAUDE_ENV_FILE: join(scratch(), 'env') };
    const start = createSession(project).payload('SessionStart');
    const script = `echo '${start}' | (${project.command()}\n); . "$CLAUDE_ENV_FILE"; vigia list`;
    expect(skipThrough(script, project, { env })).toMatchObject({
      stdout: expect.stringContaining(CAUGHT),
      stderr: '',
    });
    expect(existsSync(project.path('ran'))).toBe(false);
  });
});

test('--runtime bun says so when there is no Bun', () => {
  const { status, stderr } = createProject().run(['init', '--runtime', 'bun'], { PATH: pathWith({}) });
  expect([status, stderr]).toEqual([2, expect.stringContaining('bun is not on PATH')]);
});
