import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createRepo, openRepo, scratch } from '../support/repo.ts';
import { APPROVAL, CHANGED, contractRepo, json, places, report, SOUND, SPEC, STUBBED, startTask } from './support.ts';

const TEST = "test('total', () => {\n  expect(total).toBe(1);\n});\n";
const project = (config = {}) => contractRepo(config, { 'lib/tax.ts': SOUND, 'test/cart.test.ts': TEST });

describe('scope', () => {
  test('covers every kind of file and of change', () => {
    const repo = startTask(project(), '--scope', 'src/**');
    repo.write({ 'src/cart.ts': CHANGED, 'lib/tax.ts': null, 'notes.md': 'x', 'logo.png': Buffer.from([0, 1]) });

    expect(places(report(repo))).toEqual(['scope lib/tax.ts', 'scope logo.png', 'scope notes.md']);
  });

  test('a file moved into the scope has left a place outside it', () => {
    const repo = startTask(project(), '--scope', 'src');
    repo.git('mv', 'lib/tax.ts', 'src/tax.ts');

    expect(places(report(repo))).toEqual(['scope src/tax.ts']);
  });

  test('what was uncommitted before the task is not its doing, until it changes again', () => {
    const repo = startTask(project().write({ 'lib/tax.ts': CHANGED }), '--scope', 'src');

    expect(report(repo).verdict).toBe('pass');
    expect(places(report(repo.write({ 'lib/tax.ts': `${CHANGED}\n` })))).toEqual(['scope lib/tax.ts']);
  });

  test("with --base, the branch's commits from before the task are not its doing", () => {
    const repo = project();
    repo.git('branch', 'base');
    startTask(repo.write({ 'lib/tax.ts': CHANGED }).commit(), '--scope', 'src')
      .write({ 'a.md': 'x' })
      .commit();

    expect(places(report(repo, '--base', 'base'))).toEqual(['scope a.md']);
  });

  test('paths are taken from the working folder', () => {
    const repo = project();
    const start = [
      'task',
      'start',
      '--kind',
      'feature',
      '--goal',
      'g',
      '--scope',
      '*.ts',
      '--anchor',
      '../test/cart.test.ts',
    ];

    expect(repo.vigia(start, { cwd: repo.path('src') }).stdout).toMatch(/scope +src\/\*\.ts\nanchor +test\/cart/);
  });
});

describe('anchor', () => {
  test('may be uncommitted, and must then stay as it was', () => {
    const failing = TEST.replace('(1)', '(2)');
    const repo = project().write({ 'test/cart.test.ts': failing, 'src/cart.ts': CHANGED });
    startTask(repo, '--anchor', 'test/cart.test.ts');
    expect(report(repo).verdict).toBe('pass');

    repo.write({ 'test/cart.test.ts': TEST.replace('(1)', '(3)') });
    expect(places(report(repo))).toEqual(['anchor test/cart.test.ts']);

    repo.git('checkout', 'test');
    expect(places(report(repo))).toEqual(['anchor test/cart.test.ts']);
  });
});

describe('obligation', () => {
  const MORE = `${TEST}test('coupon', () => {\n  expect(coupon(100)).toBe(90);\n});\n`;
  const task = (kind, repo = project()) => startTask(repo, '--kind', kind).write({ 'src/cart.ts': CHANGED });

  test('a bugfix without a test is one finding, at the fix, in check alone', () => {
    const repo = task('bugfix').write({ 'README.md': 'x', 'src/other.ts': SOUND });

    expect(places(report(repo))).toEqual(['obligation src/cart.ts']);
    expect(repo.vigia(['list']).stdout).toBe('No open findings.\n');
  });

  test('a test in an earlier commit of the task meets it', () => {
    const repo = task('bugfix').write({ 'test/cart.test.ts': MORE }).commit().write({ 'lib/tax.ts': CHANGED });

    expect(report(repo).gate('obligation').state).toBe('proven');
    expect(repo.vigia(['task', 'done']).status).toBe(0);
  });

  test.each([
    ['is skipped', { 'test/new.test.ts': TEST.replace("test('total'", "test.skip('new'") }],
    ['cannot fail', { 'test/new.test.ts': "test('new', () => {\n  expect(true).toBe(true);\n});\n" }],
    ['only moved', { 'test/cart.test.ts': TEST, 'test/new.test.ts': MORE.slice(TEST.length) }],
  ])('a test that %s does not', (_name, files) => {
    const repo = task('bugfix', contractRepo({}, { 'test/cart.test.ts': MORE })).write(files);

    expect(places(report(repo))).toContain('obligation src/cart.ts');
  });

  test('a test in a language that is not read leaves only a warning', () => {
    expect(report(task('bugfix').write({ 'test/cart_test.rb': 'assert_equal 2, total' })).verdict).toBe('warn');
  });

  test('a refactor may add and rename tests, but not change what they expect', () => {
    const repo = task('refactor').write({ 'test/cart.test.ts': MORE.replace("'total'", "'sums'") });
    expect(report(repo).verdict).toBe('pass');

    const { findings } = report(repo.write({ 'test/cart.test.ts': TEST.replace('(1)', '(2)') }));
    expect(findings).toMatchObject([
      { rule: 'obligation', line: 2, message: expect.stringContaining('toBe(1) → toBe(2)') },
    ]);
  });

  test('nor rewrite a snapshot', () => {
    const snapshot = (value) => ({ 'test/__snapshots__/cart.test.ts.snap': `exports[\`total 1\`] = \`${value}\`;\n` });

    expect(report(task('refactor', contractRepo({}, snapshot(1))).write(snapshot(2))).gate('obligation').state).toBe(
      'violated',
    );
  });
});

describe('task done', () => {
  test('judges commits too, and ends the task once nothing blocks', () => {
    const repo = startTask(project(), '--scope', 'src').write({ 'lib/tax.ts': CHANGED }).commit();

    expect(repo.vigia(['task', 'done'])).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/scope.*stays open/s),
    });
    expect(repo.write({ 'lib/tax.ts': SOUND, 'src/cart.ts': STUBBED }).vigia(['task', 'done']).status).toBe(0);
    expect(repo.vigia(['task']).stdout).toContain('No task is running');
  });

  test.each([
    ['a gate that could not run', { gates: [{ name: 'tests', run: 'no-such-tool' }] }, {}],
    ['a file that could not be checked', {}, { 'src/big.ts': SOUND.repeat(100_000) }],
  ])('does not end over %s', (_name, config, files) => {
    const repo = startTask(project(config)).write(files);

    expect(repo.vigia(['task', 'done']).status).toBe(2);
    expect(repo.vigia(['task']).stdout).toContain('Add coupons');
  });

  test('obeys rules added since the start, and ignores their loosening', () => {
    const repo = startTask(project(), '--scope', 'src');
    const config = { rules: { scope: 'off' }, gates: [{ name: 'late', run: 'true' }] };
    const { status, stdout } = repo
      .write({ 'lib/tax.ts': CHANGED, 'vigia.json': json(config) })
      .vigia(['task', 'done']);

    expect(status).toBe(1);
    expect(stdout).toMatch(/E scope.*late passed.*not applied.*scope turned off/s);
  });

  test('works before the first commit', () => {
    const repo = startTask(createRepo(), '--scope', 'src').write({ 'a.ts': SOUND }).commit();

    expect(repo.vigia(['task', 'done']).stdout).toMatch(/E scope +a\.ts/);
  });

  test('restating the goal widens the scope and keeps the start', () => {
    const repo = startTask(project(), '--scope', 'src').write({ 'lib/tax.ts': CHANGED, 'a.md': 'x' }).commit();
    const { stdout } = startTask(repo, '--scope', 'src', '--scope', 'lib').vigia(['task', 'done']);

    expect(stdout.match(/E scope +\S+/g)).toEqual(['E scope      a.md:1']);
  });
});

describe('a bugfix anchored on a committed test', () => {
  const ANCHOR = 'test/total.test.mjs';
  const total = (value) => ({ 'src/total.mjs': `export const total = ${value};\n` });
  const TOTAL_TEST = `import assert from 'node:assert';
import { test } from 'node:test';
import { total } from '../src/total.mjs';
test('adds up', () => assert.equal(total, 2));
`;
  function done(start, fix, gates = [{ name: 'tests', run: 'node --test' }]) {
    const repo = contractRepo({ gates }, { ...total(start), [ANCHOR]: TOTAL_TEST });
    repo.vigia(['task', 'start', '--kind', 'bugfix', '--goal', 'Add up', '--anchor', ANCHOR]);
    return repo.write(total(fix)).vigia(['task', 'done']);
  }

  test('is done once the test has gone from red to green', () => {
    expect(done(1, 2)).toMatchObject({ status: 0, stdout: expect.stringContaining('pass: no findings') });
    expect(done(1, 3).status).toBe(1);
  });

  test('is not done by a test that never failed', () => {
    expect(done(2, '1 + 1')).toMatchObject({ status: 1, stdout: expect.stringContaining('no gate failed') });
  });

  test('is not done by another gate that went from red to green', () => {
    expect(done(2, '1 + 1', [{ name: 'lint', run: 'grep -r + src' }]).status).toBe(1);
  });

  test('is done with a warning where there is no gate to tell', () => {
    expect(done(1, 2, [])).toMatchObject({ status: 0, stdout: expect.stringContaining('W obligation') });
  });
});

describe('the record', () => {
  test('belongs to one worktree and is never in the tree', () => {
    const repo = startTask(project());
    const other = openRepo(scratch());
    repo.git('worktree', 'add', '--quiet', other.root);

    expect(repo.git('status', '--porcelain', '--ignored')).toBe('');
    expect(other.vigia(['task']).stdout).toContain('No task is running');
  });

  test('damaged, gives no pass and can be dropped', () => {
    const repo = startTask(project()).write({ '.git/vigia/task.json': '{' });

    expect(repo.vigia(['check'])).toMatchObject({ status: 2, stderr: expect.stringContaining('task drop') });
    repo.vigia(['task', 'drop']);
    expect(report(repo).verdict).toBe('pass');
  });
});

describe('approval', () => {
  test('frees the guarded files until a spec is edited, added or removed', () => {
    const repo = contractRepo(APPROVAL, { ...SPEC, 'specs/flow.png': Buffer.from([0, 1]) }).write({
      'src/cart.ts': CHANGED,
    });
    expect(places(report(repo))).toEqual(['unapproved src/cart.ts']);
    repo.vigia(['approve']);
    expect(report(repo).verdict).toBe('pass');

    for (const change of [
      { 'specs/cart.md': '# Basket\n' },
      { 'specs/new.md': '' },
      { 'specs/cart.md': null },
      { 'specs/flow.png': Buffer.from([0, 2]) },
    ]) {
      expect(report(repo.write(change))).toMatchObject({
        verdict: 'block',
        findings: [{ message: expect.stringContaining('after their approval') }],
      });
      repo.git('clean', '-fq', 'specs');
      repo.git('checkout', 'specs');
    }
    expect(report(repo.write({ 'specs/cart.md': '\uFEFF# Cart\r\n' })).verdict).toBe('pass');
  });

  test("with --base, the change's own approval applies and makes the verdict warn", () => {
    const repo = contractRepo(APPROVAL, SPEC).write({ 'src/cart.ts': CHANGED });
    repo.vigia(['approve']);

    expect(report(repo, '--base', 'main')).toMatchObject({
      verdict: 'warn',
      findings: [],
      notes: [{ severity: 'warning' }],
    });
  });

  test('with --staged, it is the staged specs that count', () => {
    const repo = contractRepo(APPROVAL, SPEC).write({ 'src/cart.ts': CHANGED, 'specs/cart.md': '# Basket\n' });
    repo.vigia(['approve']);
    repo.git('add', 'src', 'vigia.json');
    expect(report(repo, '--staged').verdict).toBe('block');
    repo.git('add', 'specs');
    expect(report(repo, '--staged').verdict).toBe('pass');
  });
});

describe('waive', () => {
  test('makes vigia.json where there is none, and covers one file', () => {
    const repo = createRepo({ 'a.ts': SOUND }).write({ 'a.ts': STUBBED, 'b.ts': STUBBED });
    repo.vigia(['waive', 'stub-prod', '--file', 'a.ts', '--reason', 'First']);
    repo.vigia(['waive', 'stub-prod', '--file', './a.ts', '--reason', 'Second']);

    expect(JSON.parse(repo.read('vigia.json')).waivers).toEqual([
      { rule: 'stub-prod', file: 'a.ts', fingerprint: expect.any(String), reason: 'Second' },
    ]);
    expect(report(repo).findings.map(({ waived }) => waived?.reason)).toEqual(['Second', undefined]);
  });

  test('takes a fingerprint', () => {
    const repo = contractRepo({}).write({ 'src/cart.ts': STUBBED });
    repo.vigia(['waive', report(repo).findings[0].fingerprint, '--reason', 'Later']);

    expect(report(repo).verdict).toBe('pass');
  });
});

test.each([
  ['task start --goal g', 'needs --kind'],
  ['task start --kind chore --goal g', "not 'chore'"],
  ['task start --kind feature', 'needs --goal'],
  ['task start --kind feature --goal g --scope a.ts b.ts', 'quote the goal and each glob'],
  ['task start --kind feature --goal g --scope ../x', 'not in this repository'],
  ['task start --kind feature --goal g --anchor nope.ts', "'nope.ts' is none"],
  ['task done', 'no task is running'],
  ['task finish', 'start, done or drop'],
  ['approve', 'nothing to approve'],
  ['waive syntax --file a.ts', 'needs --reason'],
  ['waive syntax --reason r', 'add --file'],
  ['waive sintax --reason r', 'did you mean "syntax"?'],
  ['waive guard-off --reason r', 'cannot be waived'],
  ['waive syntax --reason r --file a.ts', 'no open finding in a.ts'],
  ['waive syntax --reason r --file nope.ts', "no file 'nope.ts'"],
  ['waive syntax --reason r --file a.ts --expires soon', 'YYYY-MM-DD'],
  ['waive syntax --reason r --file a.ts --expires 2001-01-01', 'in the past'],
])('`%s` is refused, and changes nothing', (line, message) => {
  const repo = createRepo({ 'a.ts': SOUND });

  expect(repo.vigia(line.split(' '))).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
  expect(existsSync(repo.path('vigia.json'))).toBe(false);
});
