import { execFileSync } from 'node:child_process';
import { existsSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { describeWith, installed } from '../rig/index.ts';
import { copyVigia, createProject, runCopy, SHARED, SKIPPED, skipThrough, TEST_FILE } from '../support/install.ts';
import { ENV, openRepo, scratch, VIGIA } from '../support/repo.ts';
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

describe.each(['/bin/sh', '/bin/bash'])('the installed command in %s', (shell) => {
  test('works from a path full of shell characters, and is silent when the process crashes', () => {
    const project = createProject();
    const launcher = copyVigia(join(scratch(), `it's "$HOME" \`id\` & más!`));
    runCopy(launcher, ['init'], project);
    expect(heard(skipThrough(project.command(), project, { shell, cwd: project.path('src') })).model).toContain(CAUGHT);

    writeFileSync(launcher, "console.error('noise'); process.kill(process.pid, 'SIGSEGV');");
    const crashed = skipThrough(`ulimit -c 0; ${project.command()}`, project, { shell });
    expect(heard(crashed).raw).toBe('');
  });

  test("the team's is silent without Vigía, and finds it on PATH or in the project", () => {
    const project = createProject({ '.gitignore': 'node_modules' });
    project.run(['init', '--shared']);
    const told = (programs) =>
      heard(
        skipThrough(project.command(SHARED), project, { shell, cwd: scratch(), env: { PATH: pathWith(programs) } }),
      );
    expect(told({}).raw).toBe('');
    expect(told({ vigia: VIGIA }).model).toContain(CAUGHT);
    copyVigia(project.path('node_modules/vigia'));
    expect(told({}).model).toContain(CAUGHT);
  });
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
  const command = project.command().replace(/run=[^;]+/, 'run=/removed/node');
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
    expect(project.command()).toMatch(/bun.*--no-install/);
    expect(heard(skipThrough(project.command(), project)).model).toContain(CAUGHT);

    const env = { CLAUDE_ENV_FILE: join(scratch(), 'env') };
    const start = createSession(project).payload('SessionStart');
    const script = `echo '${start}' | (${project.command()}); . "$CLAUDE_ENV_FILE"; vigia list`;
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
