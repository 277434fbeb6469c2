import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect } from 'vitest';
import { lazy } from '../../src/core/lazy.ts';
import { createRepo, scratch } from '../support/repo.ts';

export const RUNNERS = process.env.VIGIA_RUNNERS ?? join(homedir(), '.cache/vigia-test-runners');
export const DEBIAN_JARS = '/usr/share/maven-repo';

const PATH = [
  dirname(process.execPath),
  ...['conda', 'gradle', 'node_modules/@oven/bun-linux-x64'].map((each) => join(RUNNERS, each, 'bin')),
  '/usr/bin',
  '/bin',
];
const CACHES = { GOCACHE: join(RUNNERS, 'go-cache'), GRADLE_USER_HOME: join(RUNNERS, 'gradle-home') };

/** `describe`, for tests that need the real runners. Without them they are skipped, but never in CI. */
export function describeWithRunners(title, body) {
  const isInstalled = ['node_modules/jest', 'conda/bin/go', 'gradle/bin/gradle'].every((path) =>
    existsSync(join(RUNNERS, path)),
  );
  const obstacle = isInstalled ? undefined : 'the runners are not installed; run test/verify/install';
  if (obstacle && process.env.CI) throw new Error(obstacle);
  describe.skipIf(obstacle)(obstacle ? `${title} (skipped: ${obstacle})` : title, body);
}

/** Maven writes into its repository, so it gets a copy of Debian's. */
export const mavenRepository = lazy(() => {
  const folder = scratch();
  cpSync(DEBIAN_JARS, folder, { recursive: true });
  return folder;
});

/** A repository that has the real runners, or with `bare` only Node, and a temporary folder of its own. */
export function createProject(files, { bare = false, env = {} } = {}) {
  const temporary = scratch();
  const variables = { PATH: PATH.join(':'), TMPDIR: temporary, GOPROXY: 'off', CGO_ENABLED: '0', ...CACHES, ...env };
  const repo = createRepo({ '.gitignore': 'node_modules\n', ...files }, scratch(), variables);
  if (!bare && 'package.json' in files) symlinkSync(join(RUNNERS, 'node_modules'), repo.path('node_modules'));

  return {
    ...repo,
    temporary,
    change: (file, from, to) => repo.write({ [file]: repo.read(file).replace(from, to) }),
    /** The report, with its rows by name and its findings in brief. No run may leave anything behind. */
    verify(...args) {
      const status = () => repo.git('status', '--porcelain', '--ignored', '--untracked-files=all');
      const before = status();
      const run = repo.vigia(['verify', '--format', 'json', ...args]);
      expect(run.stderr).toBe('');
      expect(status()).toBe(before);
      const report = JSON.parse(run.stdout);
      return {
        ...report,
        exit: run.status,
        states: Object.fromEntries(report.gates.map(({ name, state }) => [name, state])),
        reasons: Object.fromEntries(report.gates.map(({ name, reason }) => [name, reason])),
        found: report.findings.map(({ rule, file, line }) => `${rule} ${file}:${line}`),
      };
    },
  };
}

export const NODE_HEADER = "import { test } from 'node:test';\nimport assert from 'node:assert';\n";

/** A test for node:test that notes each of its runs in the file that RUN_LOG names. */
export function nodeTest(name, body, imports = `import { ${name} } from '../src/${name}.js';`) {
  return `${NODE_HEADER}import { appendFileSync } from 'node:fs';\n${imports}\ntest('${name}', async () => {\n  appendFileSync(process.env.RUN_LOG, '${name} ');\n  ${body}\n});\n`;
}

export const SHOP = {
  'package.json': '{ "type": "module", "scripts": { "test": "node --test" } }',
  'src/tax.js': 'export function tax(net) {\n  return net * 2;\n}\n',
  'src/total.js': "import { tax } from './tax.js';\nexport function total(net) {\n  return net + tax(net);\n}\n",
  'src/name.js': "export function name() {\n  return 'shop';\n}\n",
  'test/total.test.js': nodeTest('total', 'assert.equal(total(1), 3);'),
  'test/name.test.js': nodeTest('name', "assert.equal(name(), 'shop');"),
};

/** Needs only Node. `ran()` names the tests that have run since it was last asked. */
export function createShop(files = {}) {
  const log = createRepo().write({ log: '' });
  const project = createProject({ ...SHOP, ...files }, { bare: true, env: { RUN_LOG: log.path('log') } });
  const ran = () => {
    const names = log.read('log').split(' ').filter(Boolean).sort();
    log.write({ log: '' });
    return names;
  };
  return { ...project, ran };
}

/** A process that has ended but has not been reaped does not count. */
export function isRunning(pid) {
  return /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout.trim());
}
