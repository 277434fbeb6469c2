import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { digest } from '../../src/runners/digest.ts';
import { CHANGED, contractRepo, json, report } from './support.ts';

const withGate = (run, more = {}) => contractRepo({ gates: [{ name: 'tests', run, ...more }] });

describe('states', () => {
  test('exit 0 is proven, even with nothing changed', () => {
    const result = report(withGate('test -f src/cart.ts'));

    expect(result).toMatchObject({ status: 0, verdict: 'pass' });
    expect(result.gate('tests').state).toBe('proven');
  });

  test('any other exit blocks, with three lines of the output', () => {
    const repo = withGate('seq 200; echo "Error: boom" >&2; seq 201 400; exit 3');

    expect(report(repo)).toMatchObject({ status: 1, verdict: 'block' });
    expect(repo.vigia(['check']).stdout).toMatch(
      /^✗ gate +tests failed\n +Error: boom\n +399\n +400\nblock: 1 gate failed/,
    );
  });

  test.each([
    ['no-such-tool --run', 'no-such-tool is not installed'],
    ['no-such-tool | cat', 'no-such-tool is not installed'],
    ['./src/cart.ts', 'Permission denied'],
    ['kill -TERM $$', 'ended by SIGTERM'],
    ['sh -c "kill -KILL \\$\\$"; exit $?', 'ended by SIGKILL'],
  ])('`%s` is unknown, and never a pass', (run, reason) => {
    const result = report(withGate(run));

    expect(result).toMatchObject({ status: 2, verdict: 'error' });
    expect(result.gate('tests')).toMatchObject({ state: 'unknown', reason: expect.stringContaining(reason) });
  });

  test('a timeout is unknown, and ends all that the gate started', () => {
    const repo = withGate('(sleep 0.6; touch late) & sleep 30', { timeout: 0.2 });
    const result = report(repo);

    expect(result).toMatchObject({ status: 2, verdict: 'error' });
    expect(result.gate('tests')).toMatchObject({ state: 'unknown', reason: 'timed out after 0.2 s' });
    report(withGate('sleep 0.6'));
    expect(existsSync(repo.path('late'))).toBe(false);
  });

  test('a daemon that a gate leaves behind does not hold up the verdict', () => {
    const repo = withGate('(sleep 5; touch late) & true');

    expect(report(repo).verdict).toBe('pass');
    expect(existsSync(repo.path('late'))).toBe(false);
  });

  test('with --base, the gates are those of the base', () => {
    const repo = withGate('false');
    repo.git('branch', 'base');

    expect(report(repo.write({ 'vigia.json': json({}) }).commit(), '--base', 'base').verdict).toBe('block');
  });
});

describe('waivers', () => {
  test('a waived failure keeps its evidence and is not proven', () => {
    const repo = withGate('echo "Error: flaky"; false');
    repo.vigia(['waive', 'tests', '--reason', 'Upstream outage', '--expires', '2999-01-01']);
    const waived = { reason: 'Upstream outage', expires: '2999-01-01' };

    expect(report(repo).verdict).toBe('pass');
    expect(report(repo).gate('tests')).toEqual({ name: 'tests', state: 'violated', reason: 'Error: flaky', waived });
    expect(report(repo.write({ 'vigia.json': repo.read('vigia.json').replace('2999', '2001') })).verdict).toBe('block');
  });

  test('a waived gate that could not run is still no pass', () => {
    const repo = withGate('no-such-tool');
    repo.vigia(['waive', 'tests', '--reason', 'Not on this machine']);

    expect(report(repo)).toMatchObject({ status: 0, verdict: 'warn' });
  });
});

describe('{changed}', () => {
  test('does not apply when nothing changed', () => {
    expect(report(withGate('false {changed}')).gate('tests').state).toBe('not_applicable');
  });

  test.each(['echo "files: {changed}"', `sh -c 'echo "files: {changed}"'`, "sh -c 'echo {changed}' name"])(
    '`%s` has no place for the files, and is unknown',
    (run) => {
      expect(report(withGate(run).write({ 'a.txt': '' })).gate('tests').state).toBe('unknown');
    },
  );

  test.each([
    "printf '%s\\0' {changed}",
    `printf '%s\\0' "{changed}"`,
    `sh -c 'printf "%s\\0" {changed}'`,
    `sh -ec 'true; printf "%s\\0" "{changed}"'`,
    `sh -c "printf '%s\\0' {changed}"`,
    `sh -c "printf '%s\\0' \\"{changed}\\""`,
  ])('`%s` keeps each name one argument, and leaves out deleted files', (run) => {
    const names = ['$(touch hacked).txt', '*.txt', 'a;>ran;.txt', 'a b.txt', 'it\'s "so";`x`.txt', 'two\nlines.txt'];
    const repo = withGate(`${run} > .git/arguments`);
    repo.write({ ...Object.fromEntries([...names, '-rf'].map((name) => [name, CHANGED])), 'src/cart.ts': null });

    expect(report(repo).verdict).toBe('pass');
    expect(repo.read('.git/arguments').split('\0').sort()).toEqual(['', './-rf', ...names].sort());
  });
});

// Captured from vitest 4.1, jest 30 and Maven 3.8 with surefire 2.22, on a cart with a wrong total.
test.each([
  [
    'vitest',
    'FAIL cart.test.js > cart > applies the coupon',
    'AssertionError: expected 80 to be 90 // Object.is equality',
    'Tests 2 failed | 1 passed (3)',
  ],
  [
    'vitest-load',
    'FAIL cart.test.js [ cart.test.js ]',
    "Error: Cannot find module './nope'",
    'Test Files 1 failed (1)',
  ],
  [
    'jest',
    'FAIL ./cart.test.js ● cart › applies the coupon',
    'Expected: 90 Received: 80',
    'Tests: 2 failed, 1 passed, 3 total',
  ],
  [
    'jest-load',
    'FAIL ./cart.test.js ● Test suite failed to run',
    "Cannot find module './nope' from 'cart.js'",
    'Test Suites: 1 failed, 1 total',
  ],
  [
    'maven-test',
    'CartTest.appliesCoupon:5',
    'expected:<90> but was:<80>',
    'Tests run: 2, Failures: 1, Errors: 0, Skipped: 0',
  ],
  ['maven-compile', 'src/main/java/shop/Cart.java:[1,88]', 'cannot find symbol symbol: variable of', '1 error'],
])('the digest of %s says what failed, why, and how much', (name, ...lines) => {
  expect(digest(readFileSync(new URL(`output/${name}.txt`, import.meta.url), 'utf8'))).toEqual(lines);
});
