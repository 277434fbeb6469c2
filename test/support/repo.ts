import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, vi } from 'vitest';

export const PROJECT = join(import.meta.dirname, '../..');
export const VIGIA = join(PROJECT, 'bin/vigia.cjs');

const scratchRoot = realpathSync(mkdtempSync(join(tmpdir(), 'vigia-test-')));
// A client's or a background run's last writes can come after its test. Node's own retries do not look for new files.
afterAll(() => vi.waitFor(() => rmSync(scratchRoot, { recursive: true, force: true }), { timeout: 50_000 }));

export function scratch() {
  return mkdtempSync(join(scratchRoot, 'dir-'));
}

/** Nothing of the developer's own set-up reaches a test. */
export const ENV = {
  PATH: process.env.PATH,
  VIGIA_PARSER: process.env.VIGIA_PARSER,
  HOME: scratch(),
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'Test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'Test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

// Like most people on most days, the one in the tests has been told already that prompts are stored.
openRepo(ENV.HOME).write({ '.local/state/vigia/storage-notice-given': '' });

/** A real git repository with `files` in its first commit; with no files, it has no commit. */
export function createRepo(files?, root = scratch(), env = {}) {
  const repo = openRepo(root, env);
  repo.git('init', '--quiet', '--template=', '--initial-branch=main');
  if (files) repo.write(files).commit('Start');
  return repo;
}

/** `variables` are set for git and for Vigía. */
export function openRepo(root, variables = {}) {
  const own = { ...ENV, ...variables };
  const repo = {
    root,
    variables,
    path: (file) => join(root, file),
    read: (file) => readFileSync(join(root, file), 'utf8'),
    git: (...args) => execFileSync('git', args, { cwd: root, env: own, encoding: 'utf8', stdio: 'pipe' }).trim(),

    /** Writes `{ path: content }`; null deletes. */
    write(files) {
      for (const [file, content] of Object.entries(files)) {
        mkdirSync(dirname(repo.path(file)), { recursive: true });
        if (content === null) rmSync(repo.path(file));
        else writeFileSync(repo.path(file), content);
      }
      return repo;
    },

    commit(message = 'Work') {
      repo.git('add', '--all');
      repo.git('commit', '--quiet', '--allow-empty', '--message', message);
      return repo;
    },

    /** Runs the built CLI. */
    vigia(args, { input = '', env = {}, cwd = root } = {}) {
      return spawnSync(process.execPath, [VIGIA, ...args], { cwd, input, env: { ...own, ...env }, encoding: 'utf8' });
    },

    vigiaAsync(args, { input = '', env = {}, cwd = root } = {}) {
      return new Promise((resolve) => {
        const options = { cwd, env: { ...own, ...env } };
        const child = execFile(process.execPath, [VIGIA, ...args], options, (_error, stdout, stderr) =>
          resolve({ status: child.exitCode, stdout, stderr }),
        );
        child.stdin.end(input);
      });
    },
  };
  return repo;
}
