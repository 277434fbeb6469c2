import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { createProject, SHARED, skipThrough } from '../support/install.ts';
import { createRepo, ENV, openRepo, PROJECT, scratch } from '../support/repo.ts';
import { heard } from '../support/session.ts';

const LIMIT_MS = 300_000;

/** The developer's own npm settings, for the registry, but nothing of the running script, and no compiler. */
function npmEnvironment() {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name),
  );
  return { ...Object.fromEntries(inherited), CC: 'false', CXX: 'false', NODE_ENV: undefined };
}

function npm(cwd, ...args) {
  const env = npmEnvironment();
  return execFileSync('npm', [...args, '--no-audit', '--no-fund'], { cwd, env, encoding: 'utf8', stdio: 'pipe' });
}

/** The work tree as a repository of its own, with nothing installed or built. */
function freshSource() {
  const root = scratch();
  const files = openRepo(PROJECT).git('ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((file) => file && existsSync(join(PROJECT, file)))) {
    cpSync(join(PROJECT, file), join(root, file));
  }
  return createRepo({}, root).root;
}

describe.skipIf(!process.env.CI)('installing the package (needs the npm registry: runs when CI is set)', () => {
  const specs = {};
  let packed: string[];

  beforeAll(() => {
    const source = freshSource();
    const [{ filename, files }] = JSON.parse(npm(source, 'pack', '--json'));
    packed = files.map(({ path }) => path);
    Object.assign(specs, { tarball: join(source, filename), git: `git+${pathToFileURL(source)}` });
  }, LIMIT_MS);

  test('the tarball holds what users need, and no source or bytecode', () => {
    const needed = ['LICENSE', 'dist/THIRD-PARTY-LICENSES.txt', 'vigia.schema.json', '.claude-plugin/plugin.json'];
    expect(packed).toEqual(expect.arrayContaining([...needed, 'hooks/hooks.json', 'dist/tree-sitter-java.wasm']));
    expect(packed.filter((path) => /^(src|test|corpus|dist\/bytecode)\//.test(path))).toEqual([]);
  });

  test('a clone builds where no prebuild loads and nothing compiles, as on ARM Linux', { timeout: LIMIT_MS }, () => {
    const source = freshSource();
    vi.stubEnv('npm_config_build_from_source', 'true');
    onTestFinished(vi.unstubAllEnvs);
    npm(source, 'ci');
    expect(existsSync(join(source, 'dist/tree-sitter-java.wasm'))).toBe(true);
  });

  test('the plugin, as bare source, installs its packages and builds itself', { timeout: LIMIT_MS }, () => {
    const [source, project] = [freshSource(), createProject()];
    const { hooks } = JSON.parse(readFileSync(join(source, 'hooks/hooks.json'), 'utf8'));
    const env = {
      ...npmEnvironment(),
      CLAUDE_PLUGIN_ROOT: source,
      CLAUDE_PROJECT_DIR: project.root,
      XDG_STATE_HOME: scratch(),
    };
    expect(heard(skipThrough(hooks.SessionStart[0].hooks[0].command, project, { env })).model).toContain('E weak-test');
  });

  test.each(['tarball', 'git'])('into a project, from %s', { timeout: LIMIT_MS }, (source) => {
    const project = createProject({ 'package.json': '{}', '.gitignore': 'node_modules' });
    npm(project.root, 'install', '--save-dev', specs[source]);
    expectToWork(project, project.path('node_modules/.bin'), {});
    const kilobytes = Number.parseInt(execFileSync('du', ['-sk', project.path('node_modules')]).toString(), 10);
    expect(kilobytes).toBeLessThan(80_000);
  });

  // Without the flag, npm links a global package to a clone that it then deletes.
  test.each([['tarball'], ['git', '--install-links']])(
    'globally, from %s',
    { timeout: LIMIT_MS },
    (source, ...flags) => {
      const prefix = scratch();
      npm(prefix, 'install', '--global', '--prefix', prefix, ...flags, specs[source]);
      expectToWork(createProject(), join(prefix, 'bin'), { PATH: `${join(prefix, 'bin')}:${ENV.PATH}` });
    },
  );
});

function expectToWork(project, bin, env) {
  const options = { cwd: project.root, env: { ...ENV, HOME: project.home.root, ...env } };
  const vigia = (...args) => spawnSync(join(bin, 'vigia'), args, { ...options, encoding: 'utf8' });
  vigia('init');
  vigia('init', '--shared');
  expect(vigia('doctor').stdout).toMatch(/parsers: native.*Vigía is working/s);
  expect(project.command()).not.toContain(PROJECT);
  expect(heard(skipThrough(project.command(SHARED), project, { env })).model).toContain('E weak-test');
}

test('the licence of every bundled or copied package ships', () => {
  const notices = readFileSync(join(PROJECT, 'dist/THIRD-PARTY-LICENSES.txt'), 'utf8');
  for (const name of ['valibot', 'jsonc-parser', 'yaml', 'tree-sitter-java'])
    expect(notices).toMatch(new RegExp(`^${name} \\d`, 'm'));
});
