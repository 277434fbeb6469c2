import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { createProject, SKIPPED, TEST_FILE } from '../support/install.ts';
import { ENV, PROJECT } from '../support/repo.ts';

const yaml = (file) => parse(readFileSync(join(PROJECT, file), 'utf8'));
const { steps } = yaml('action.yml').runs;
const ANNOTATION = `::error file=${TEST_FILE},line=1`;

/** A branch that has committed these files since it left `origin/main`. */
function branchWith(files) {
  const project = createProject();
  project.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
  project.write(files).commit();
  return project;
}

/** Runs the action's check as the runner's `bash` shell would. */
function runAction(project, env) {
  const given = { GITHUB_ACTION_PATH: PROJECT, VIGIA_STRICT: 'false', VIGIA_DEFAULT_BRANCH: 'main', ...env };
  const options = { cwd: project.root, env: { ...ENV, ...given } };
  return spawnSync('bash', ['-eo', 'pipefail', '-c', steps.at(-1).run], { ...options, encoding: 'utf8' });
}

test.each([
  ['a pull request', { GITHUB_BASE_REF: 'main', VIGIA_DEFAULT_BRANCH: 'other' }],
  ['a push', { VIGIA_BEFORE: 'HEAD~', VIGIA_DEFAULT_BRANCH: 'other' }],
  ['the first push of a branch', { VIGIA_BEFORE: '0'.repeat(40) }],
  ['a given base', { VIGIA_BASE: 'HEAD~', GITHUB_BASE_REF: 'other' }],
])('the action annotates a skipped test and fails, on %s', (_occasion, env) => {
  const { status, stdout } = runAction(branchWith({ [TEST_FILE]: SKIPPED }), env);
  expect([status, stdout]).toEqual([1, expect.stringContaining(ANNOTATION)]);
});

test('the action fails on a warning only when strict', () => {
  const project = branchWith({ 'src/new.ts': '// TODO: apply the coupon\n' });
  expect(['false', 'true', 'yes'].map((strict) => runAction(project, { VIGIA_STRICT: strict }).status)).toEqual([
    0, 3, 2,
  ]);
});

test('the action writes the review as its step summary', () => {
  const project = branchWith({ [TEST_FILE]: SKIPPED });
  runAction(project, { GITHUB_STEP_SUMMARY: project.path('.git/summary') });
  expect(project.read('.git/summary')).toContain('weak-test');
});

test("the action's inputs stay text", () => {
  const project = branchWith({});
  expect(runAction(project, { VIGIA_BASE: '"; touch ran; "$(touch ran)' }).status).toBe(2);
  expect(existsSync(project.path('ran'))).toBe(false);
  expect(steps.filter(({ run }) => run.includes('${{'))).toEqual([]);
});

test('the pre-commit hook judges what is staged', () => {
  const [{ entry }] = yaml('.pre-commit-hooks.yaml');
  const project = createProject();
  const status = () => project.run(entry.split(' ').slice(1)).status;
  project.write({ [TEST_FILE]: SKIPPED });
  expect(status()).toBe(0);
  project.git('add', TEST_FILE);
  expect(status()).toBe(1);
});
