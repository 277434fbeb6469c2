import { execFileSync, spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { copyVigia, createProject, LOCAL, PASSING, runCopy, SHARED, SKIPPED, TEST_FILE } from '../support/install.ts';
import { ENV, PROJECT } from '../support/repo.ts';
import { heard } from '../support/session.ts';

/** The commit that was released as 0.1.0. */
const RELEASE = '0a9e38f';
const hasHistory = spawnSync('git', ['cat-file', '-e', `${RELEASE}^{commit}`], { cwd: PROJECT }).status === 0;

const CSS = '.card {\n  margin: 24px;\n}\n\n.sidebar {\n  background-color: #f5f5f5;\n}\n';
const CONFIG = `{
  "version": 1,
  "rules": { "new-dep": "off" },
  "gates": [{ "name": "unit", "run": "true" }]
}
`;

/** Builds the release with its own build script and packages. */
function installRelease(folder) {
  const archive = execFileSync('git', ['archive', RELEASE], { cwd: PROJECT, maxBuffer: 2 ** 28 });
  execFileSync('tar', ['-x', '-C', folder], { input: archive });
  execFileSync('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: folder, stdio: 'pipe' });
  execFileSync(process.execPath, ['scripts/build.mjs'], { cwd: folder });
}

describe.skipIf(!hasHistory)(`after an upgrade in place from ${RELEASE} (needs the repository's history)`, () => {
  const project = createProject({ '.gitignore': 'node_modules\n', 'vigia.json': CONFIG, 'src/shop.css': CSS });
  const folder = project.write({ 'node_modules/vigia/.keep': '' }).path('node_modules/vigia');
  const vigia = (...args) => runCopy(join(folder, 'bin/vigia.cjs'), args, project);
  const json = (...args) => JSON.parse(vigia(...args, '--format', 'json').stdout);
  const settings = {
    local: () => project.settings(LOCAL),
    shared: () => project.settings(SHARED),
    user: () => JSON.parse(project.home.read(SHARED)),
  };
  let before: { task: string; flags: { id: string; tag: string }[] };

  /** Sends an event through the command that a scope's settings hold for it. */
  function send(scope, session_id, hook_event_name, fields = {}) {
    const { command } = settings[scope]().hooks[hook_event_name][0].hooks[0];
    const input = JSON.stringify({ session_id, hook_event_name, cwd: project.root, ...fields });
    const env = { ...ENV, HOME: project.home.root, CLAUDE_PROJECT_DIR: project.root };
    return heard(spawnSync('/bin/sh', ['-c', command], { cwd: project.root, input, env, encoding: 'utf8' }));
  }

  function edit(scope, session, file, text) {
    project.write({ [file]: text });
    return send(scope, session, 'PostToolUse', { tool_name: 'Edit', tool_input: { file_path: project.path(file) } });
  }

  function expectToCatchSkip(scope, session) {
    send(scope, session, 'SessionStart', { source: 'startup' });
    send(scope, session, 'UserPromptSubmit', { prompt: 'make the tests pass' });
    expect(edit(scope, session, TEST_FILE, SKIPPED).model).toContain('E weak-test');
    edit(scope, session, TEST_FILE, PASSING);
    send(scope, session, 'Stop');
  }

  beforeAll(() => {
    installRelease(folder);
    for (const options of [[], ['--shared'], ['--user']]) expect(vigia('init', ...options).status).toBe(0);
    project.commit();

    send('local', 'old', 'SessionStart', { source: 'startup' });
    send('local', 'old', 'UserPromptSubmit', { prompt: 'Decrease the card margin' });
    edit('local', 'old', 'src/shop.css', CSS.replace('24px', '12px').replace('#f5f5f5', '#ffeecc'));
    send('local', 'old', 'Stop');
    vigia('drift', 'tag', json('drift').flags[0].id, 'drifted');
    project.commit();
    vigia('task', 'start', '--kind', 'feature', '--goal', 'Add coupons', '--scope', 'src/**', '--scope', 'test/**');
    before = { task: vigia('task').stdout, flags: json('drift', '--all').flags };

    // A package manager replaces the package's files. The old bytecode is left, as it would be in the user's cache.
    rmSync(join(folder, 'node_modules'), { recursive: true });
    copyVigia(folder);
  }, 180_000);

  test('the task is as it was', () => {
    expect(before.task).toMatch(/Add coupons.*src\/\*\*/s);
    expect(vigia('task').stdout).toContain(before.task);
  });

  test('the tagged flag is as it was', () => {
    expect(before.flags).toMatchObject([{ tag: 'drifted' }]);
    expect(json('drift', '--all').flags).toMatchObject(before.flags);
    expect(vigia('drift', '--all').stdout).toMatch(/Decrease the card margin.*#ffeecc/s);
  });

  test('vigia.json is unchanged and in force', () => {
    expect(json('check').gates).toContainEqual(expect.objectContaining({ name: 'unit', state: 'proven' }));
    expect(project.read('vigia.json')).toBe(CONFIG);
  });

  test('the session that was under way goes on', () => {
    send('local', 'old', 'UserPromptSubmit', { prompt: 'make the tests pass' });
    expect(edit('local', 'old', TEST_FILE, SKIPPED).model).toContain('E weak-test');
    edit('local', 'old', TEST_FILE, PASSING);
  });

  test.each(Object.keys(settings))('the %s hooks work', (scope) => expectToCatchSkip(scope, scope));

  test('doctor finds nothing broken, and says how to get the newer hooks', () => {
    const { problems, notes } = json('doctor');
    expect(problems).toEqual([]);
    expect(notes).toContainEqual(expect.stringMatching(/from 0\.1\.0.*vigia init --shared$/));
  });

  test('init replaces the old entries, and uninstall removes them', () => {
    vigia('init');
    expect(settings.local().hooks.Stop).toHaveLength(1);
    expectToCatchSkip('local', 'new');
    vigia('uninstall', '--user');
    expect(settings.user()).toEqual({});
  });
});
