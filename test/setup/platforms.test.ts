import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeWith, installed } from '../rig/index.ts';
import { installFor, startWine, windowsPath } from '../rig/wine.ts';
import { createProject, SKIPPED, TEST_FILE } from '../support/install.ts';
import { ENV } from '../support/repo.ts';
import { heard } from '../support/session.ts';

/** An emulator is many times slower than a machine, so on a busy one it can overrun Vigía's own time limits. */
const LIMIT = { timeout: 300_000, retry: 2 };

const editOf = (file_path, cwd) =>
  JSON.stringify({
    session_id: 's',
    cwd,
    hook_event_name: 'PostToolUse',
    tool_name: 'Edit',
    tool_input: { file_path },
  });

describeWith('node-windows', 'on Node for Windows, under Wine, with no sh', () => {
  let wine: ReturnType<typeof startWine>;
  let launcher: string;
  const vigia = (project, args, input?) => wine.node([launcher, ...args], { cwd: project.root, input });

  beforeAll(() => {
    launcher = windowsPath(installFor('win32', 'x64'));
    wine = startWine();
  }, LIMIT.timeout);
  afterAll(() => wine?.stop());

  test('init and doctor prove the hook', LIMIT, () => {
    const project = createProject();
    expect(vigia(project, ['init', '--client', 'gemini'])).toMatchObject({
      status: 0,
      stdout: expect.not.stringMatching(/^!/m),
    });
    const { stdout, stderr } = vigia(project, ['doctor']);
    expect(stdout, stderr).toMatch(/caught a skipped test.*parsers: native/s);
    // The resolver of imports needs bcryptprimitives.dll, which Windows has and Wine 8 lacks.
    expect(stdout.split('\n').filter((line) => line.startsWith('✗') && !line.includes('@oxc-resolver'))).toEqual([]);
  });

  test('a gate runs, and the name of a file stays a name', LIMIT, () => {
    const gates = [{ name: 'files', run: 'node show.cjs {changed}' }];
    const project = createProject({
      'vigia.json': JSON.stringify({ version: 1, gates }),
      'show.cjs': 'console.log(JSON.stringify(process.argv.slice(2))); process.exit(1);',
    });
    const name = 'a & mkdir ran & b.txt';
    const gateWith = (file) =>
      JSON.parse(vigia(project.write({ [file]: '' }), ['check', '--format', 'json']).stdout).gates.at(-1);
    expect(gateWith(name)).toMatchObject({ state: 'violated', reason: JSON.stringify([name]) });
    expect(gateWith('%PATH%.txt')).toMatchObject({ state: 'unknown', reason: expect.stringContaining('%PATH%.txt') });
    expect(existsSync(project.path('ran'))).toBe(false);
  });

  test('a finding is told once while another process has the state open', LIMIT, () => {
    const project = createProject();
    const edit = editOf(windowsPath(project.path(TEST_FILE)), windowsPath(project.root));
    vigia(project, ['hook'], edit);
    project.write({
      [TEST_FILE]: SKIPPED,
      '.git/hold.cjs': `const fs = require('node:fs');
        for (const folder of ['.vigia', '.git/vigia'])
          for (const name of fs.readdirSync(folder, { recursive: true }))
            if (fs.statSync(folder + '/' + name).isFile()) fs.openSync(folder + '/' + name, 'r');
        const options = { input: fs.readFileSync(0, 'utf8'), stdio: ['pipe', 'inherit', 'inherit'] };
        require('node:child_process').spawnSync(process.execPath, [process.argv[2], 'hook'], options);`,
    });
    const whileHeld = wine.node(['.git/hold.cjs', launcher], { cwd: project.root, input: edit });
    expect(heard(whileHeld).model).toContain('E weak-test');
    expect(heard(vigia(project, ['hook'], edit)).raw).toBe('');
  });
});

describeWith('node-arm', 'on Node for ARM Linux, under qemu', () => {
  test('the hook catches a skip and a syntax error', LIMIT, () => {
    const [project, launcher] = [createProject(), installFor('linux', 'arm64')];
    const args = ['-L', '/usr/aarch64-linux-gnu', installed('node-arm'), launcher, 'hook'];
    const told = (file, text) => {
      const input = editOf(project.write({ [file]: text }).path(file), project.root);
      return heard(spawnSync(installed('qemu'), args, { input, env: ENV, encoding: 'utf8' })).model;
    };
    expect(told(TEST_FILE, SKIPPED)).toContain('E weak-test');
    expect(told('src/sum.ts', 'export const sum = (a, b) => {\n')).toContain('E syntax');
  });
});
