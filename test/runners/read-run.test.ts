import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { digest } from '../../src/runners/digest.ts';
import { mayBeRun } from '../../src/runners/may-be-run.ts';
import { skipsGitHooks } from '../../src/runners/no-verify.ts';
import { readRun } from '../../src/runners/read-run.ts';

const FOLDER = new URL('output/', import.meta.url);
const output = (name: string) => readFileSync(new URL(`${name}.txt`, FOLDER), 'utf8');
const ending = (end: string) =>
  readdirSync(FOLDER).flatMap((file) => (file.endsWith(`${end}.txt`) ? file.slice(0, -4) : []));
const linesOf = (name: string) => output(name).trimEnd().split('\n');

function failuresIn(text: string, command = './ci.sh') {
  const run = readRun(text, command);
  expect(run?.verdict).toBe('failed');
  return run?.failures.map(({ name, file, line }) => `${name} @ ${file?.split('/').at(-1)}:${line}`).sort();
}

const SCRIPT = ['adds tax @ cart.test.js:10', 'cart > rounds the total @ cart.test.js:6'];
const GO = ['TestAddsTax @ cart_test.go:21', 'TestCart > rounds_the_total @ cart_test.go:12'];
const JAVA = ['CartTest > addsTax @ CartTest.java:13', 'CartTest > roundsTheTotal @ CartTest.java:10'];
const FAILURES: [string, string[]][] = [
  [
    'vitest-fail vitest-verbose vitest-agent jest-fail mocha-fail bun-fail bun-colour bun-agent pnpm-fail turbo-fail',
    SCRIPT,
  ],
  ['node-fail node-tap-fail', ['adds tax @ cart.test.js:9', 'rounds the total @ cart.test.js:5']],
  ['playwright-fail playwright-line', ['adds tax @ cart.test.js:9', 'cart > rounds the total @ cart.test.js:5']],
  [
    'pytest-fail pytest-quiet',
    ['TestCart > test_rounds_the_total @ test_cart.py:10', 'test_adds_tax @ test_cart.py:14'],
  ],
  [
    'pytest-verbose',
    ['TestCart > test_rounds_the_total @ test_cart.py:undefined', 'test_adds_tax @ test_cart.py:undefined'],
  ],
  [
    'unittest-fail',
    ['CartTest > test_adds_tax @ test_cart.py:10', 'CartTest > test_rounds_the_total @ test_cart.py:7'],
  ],
  ['go-fail go-verbose go-json gotestsum-fail gotestsum-names mise-fail', GO],
  ['go-panic', ['TestAddsTax @ cart_test.go:19']],
  ['maven-fail maven-quiet gradle-fail', JAVA],
  ['cargo-fail', ['cart > adds_tax @ lib.rs:9', 'cart > rounds_the_total @ lib.rs:7']],
  ['dotnet-fail', ['CartTests > AddsTax @ CartTests.cs:9', 'CartTests > RoundsTheTotal @ CartTests.cs:8']],
];

describe('a run is known by its output', () => {
  test.each(FAILURES.flatMap(([names, failures]) => names.split(' ').map((name) => ({ name, failures }))))(
    '$name names its failures, with either kind of line end',
    ({ name, failures }) => {
      expect(failuresIn(output(name))).toEqual(failures);
      expect(failuresIn(output(name).replaceAll('\n', '\r\n'))).toEqual(failures);
    },
  );

  test.each(ending('-pass'))('%s passes', (name) => {
    expect(readRun(output(name), './ci.sh')).toEqual({ verdict: 'passed', failures: [] });
  });

  test.each([...ending('-broken'), 'vitest-unhandled'])('%s fails, and blames no test', (name) => {
    expect(readRun(output(name), 'make test')).toEqual({ verdict: 'failed', failures: [] });
  });

  test.each([...ending('-none'), 'vitest-nofiles', 'maven-skipped'])('%s ran nothing, which is no pass', (name) => {
    expect(readRun(output(name), 'make test')?.verdict).toBe('unknown');
  });

  test('one failure among chained runs fails them', () => {
    expect(failuresIn(output('go-fail') + output('jest-pass'), 'go test ./...; npx jest')).toEqual(GO);
  });

  test('a linter that fails afterwards leaves the tests passing, and a test task that fails does not', () => {
    expect(readRun(`${output('go-pass')}[lint] ERROR task failed\n`, 'mise run ci')?.verdict).toBe('passed');
    expect(readRun(`${output('go-pass')}[test] ERROR task failed\n`, 'mise run ci')?.verdict).toBe('unknown');
  });
});

describe('output that was cut', () => {
  test.each(ending('-fail'))('%s never passes, whatever head or tail keeps', (name) => {
    const lines = linesOf(name);
    const verdicts = lines.flatMap((_, index) => [
      readRun(lines.slice(0, index + 1).join('\n'), `make test | head -${index + 1}`)?.verdict,
      readRun(lines.slice(index).join('\n'), `make test | tail -${lines.length - index}`)?.verdict,
    ]);
    expect(verdicts).not.toContain('passed');
  });

  test.each([
    ['go-fail', 'got 13', ' @ cart_test.go:21'],
    ['jest-fail', 'Expected: 12', ' @ cart.test.js:10'],
    ['vitest-fail', 'expected 13', ' @ cart.test.js:10'],
    ['unittest-fail', 'line 7', ' @ test_cart.py:7'],
  ])('%s keeps the place of a failure whose name is gone', (name, from, failure) => {
    const lines = linesOf(name);
    const kept = lines.slice(lines.findIndex((line) => line.includes(from)));
    expect(failuresIn(kept.join('\n'))).toEqual([failure]);
  });

  test('the log of a Go test that passed is no failure', () => {
    expect(failuresIn(linesOf('go-verbose').slice(2).join('\n'))).toEqual(GO);
  });

  test.each([
    ['go test ./... | grep ok', 'unknown'],
    ['go test ./... | grep -E "^(ok|FAIL)"', 'passed'],
    ['go test ./... | grep -v "no test files"', 'passed'],
    ['go test ./... | head -3', 'unknown'],
    ['go test ./... | head -30', 'passed'],
  ])('packages that pass behind %s are %s', (command, verdict) => {
    expect(readRun(output('go-pass'), command)?.verdict).toBe(verdict);
  });

  test.each(['npm test 2>&1 | grep FAIL', 'cd api && timeout 60 uv run pytest > log'])(
    '%s, silent, is unknown',
    (command) => {
      expect(readRun('', command)).toEqual({ verdict: 'unknown', failures: [] });
    },
  );
});

describe('what is no run', () => {
  test.each([
    'cat test.log',
    'cd logs && tail -50 test.log | grep -E "FAIL|ok"',
    'gh run view 12 --log-failed',
    'git show HEAD:testdata/out.txt',
    "cat > run.sh <<'EOF'\ngo test ./...\nEOF\ncat out.txt",
  ])('%s, which does not even load the readers', (command) => {
    expect(mayBeRun(output('go-fail'), command)).toBe(false);
    expect(readRun(output('go-fail'), command)).toBeUndefined();
  });

  test.each([
    ['cargo build', output('cargo-broken')],
    ['gradle assemble', output('gradle-assemble')],
    ['git commit -m "Fix the total\n\ngo test ./... passes"', '[main 1a2b3c4] Fix the total'],
  ])('%s', (command, text) => {
    expect(readRun(text, command)).toBeUndefined();
  });
});

test.each([
  ['node-tap-fail', 'not ok 2 - rounds the total', 'Expected values to be strictly equal: 4 !== 3', 'fail 2'],
  ['go-verbose', '--- FAIL: TestCart/rounds_the_total', 'got 4, want 3', 'FAIL shop/cart'],
  ['pytest-fail', 'TestCart.test_rounds_the_total', 'assert (3 + 1) == 3', '2 failed, 1 passed'],
])('the digest of %s quotes the test that failed, not one that speaks of errors', (name, ...lines) => {
  expect(digest(output(name))).toEqual(lines);
});

test.each([
  ['git add -A && git commit --no-verify -m "Fix"', '--no-verify'],
  ['git -C api commit -anm Fix', '-anm'],
  ['HUSKY=0 git push', 'HUSKY=0'],
  ['git -c core.hooksPath=/dev/null commit -m Fix', 'core.hooksPath=/dev/null'],
  ['git commit -m --no-verify', undefined],
  ['git commit -m "Never use\ngit commit --no-verify"', undefined],
  ['git push -n', undefined],
  ['git log -n 3 --grep commit', undefined],
  ['echo git commit --no-verify', undefined],
])('the hooks that %s skips: %s', (command, word) => {
  expect(skipsGitHooks(command)).toBe(word);
});
