import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { ENV, VIGIA } from '../support/repo.ts';
import { createProject, createShop, isRunning, NODE_HEADER, nodeTest, SHOP } from './support.ts';

const touchTax = (shop) => shop.change('src/tax.js', 'net * 2', '2 * net');
const breakTax = (shop) => shop.change('src/tax.js', 'net * 2', 'net * 3');

describe('which tests run', () => {
  test.each([
    [
      'a file that a test reaches through another',
      { 'src/tax.js': 'export const tax = (net) => 2 * net;\n' },
      ['total'],
    ],
    ['a test', { 'test/name.test.js': `${SHOP['test/name.test.js']}\n` }, ['name']],
    ['a manifest', { 'package.json': '{ "type": "module" }' }, ['name', 'total']],
    ['data', { 'rates.csv': '1,2\n' }, ['name', 'total']],
    ['code that no test imports', { 'src/plugin.js': 'export const plugin = 1;\n' }, ['name', 'total']],
    ['prose', { 'README.md': '# Shop\n' }, []],
    ['a deleted test', { 'test/name.test.js': null }, []],
  ])('%s', (_title, change, expected) => {
    const shop = createShop();
    shop.write(change);
    shop.verify();
    expect(shop.ran()).toEqual(expected);
  });

  test.each([
    ['imports no code', nodeTest('odd', '', '')],
    ['starts a program', nodeTest('odd', '', "import 'node:child_process'; import '../src/name.js';")],
    [
      'computes an import',
      nodeTest('odd', "await import('../src/' + process.env.X).catch(() => {});", "import '../src/name.js';"),
    ],
    ['names the file', nodeTest('odd', "const file = 'src/tax.js';", "import '../src/name.js';")],
  ])('also a test that %s', (_title, text) => {
    const shop = createShop({ 'test/odd.test.js': text });
    touchTax(shop);
    shop.verify();
    expect(shop.ran()).toEqual(['odd', 'total']);
  });

  test('all, for code that a set-up file loads', () => {
    const scripts = { test: 'node --import ./boot.js --test' };
    const shop = createShop({
      'package.json': JSON.stringify({ type: 'module', scripts }),
      'boot.js': "import './src/tax.js';\n",
    });
    touchTax(shop);
    shop.verify();
    expect(shop.ran()).toEqual(['name', 'total']);
  });

  test('follows imports that have changed since the last look', () => {
    const shop = createShop();
    touchTax(shop);
    expect(shop.vigia(['verify', '--list']).stdout).toBe('test/total.test.js\n');
    shop.change('src/name.js', 'export', "import './tax.js';\nexport").commit();
    shop.change('src/tax.js', '2 * net', 'net + net');
    expect(shop.vigia(['verify', '--list']).stdout).toBe('test/name.test.js\ntest/total.test.js\n');
  });

  test('those that imported a deleted file', () => {
    const shop = createShop().write({ 'src/tax.js': null });
    expect(shop.vigia(['verify']).stdout).toMatch(/^E test-failed test\/total.test.js:1 — .*Cannot find module/);
  });

  test('those of the commits since --base', () => {
    const shop = createShop();
    breakTax(shop).commit();
    expect(shop.verify().states.tests).toBe('not_applicable');
    expect(shop.verify('--base', 'HEAD~1').found).toEqual(['test-failed test/total.test.js:7']);
  });
});

describe('a report', () => {
  test('takes three lines for a failure', () => {
    const shop = createShop();
    const { stdout, status } = breakTax(shop).vigia(['verify']);
    expect(stdout.split('\n')).toEqual([
      'E test-failed test/total.test.js:7 — total: 4 == 3',
      'tests: 0 of 1 test passed, in 1 file; coverage: 1 of 1 changed line ran',
      'block: 1 error (1 file changed)',
      '',
    ]);
    expect(status).toBe(1);
  });

  test('has one warning for each run of lines that no test ran', () => {
    const shop = createShop();
    const branch = (limit) => `  if (net > ${limit}) {\n    // Rare.\n    net--;\n    return net;\n  }\n`;
    shop.change('src/tax.js', '  return', `${branch(9)}${branch(5)}  return`);
    const { findings, verdict, exit } = shop.verify();
    expect(findings.map(({ message }) => message)).toEqual([
      'no test ran lines 4-5: net--;',
      'no test ran lines 9-10: net--;',
    ]);
    expect({ verdict, exit }).toEqual({ verdict: 'warn', exit: 0 });
  });

  test('counts a new file that nothing loads as not run', () => {
    const shop = createShop();
    shop.write({ 'src/fee.js': "import './tax.js';\nexport function fee() {\n  return 1;\n}\n" });
    expect(shop.verify().found).toEqual(['uncovered src/fee.js:2']);
  });

  test('is the same for files saved with a BOM and CRLF', () => {
    const shop = createShop();
    shop.write({ 'src/tax.js': `\uFEFF${SHOP['src/tax.js'].replace('net * 2', '2 * net').replaceAll('\n', '\r\n')}` });
    expect(shop.verify().reasons.coverage).toBe('1 of 1 changed line ran');
  });

  test('comes as annotations and as SARIF', () => {
    const shop = createShop();
    breakTax(shop);
    expect(shop.vigia(['verify', '--format', 'github']).stdout).toMatch(/^::error file=test\/total.test.js,line=7,/);
    const [run] = JSON.parse(shop.vigia(['verify', '--format', 'sarif']).stdout).runs;
    expect(run.results.map(({ ruleId }) => ruleId)).toEqual(['test-failed/failed']);
    expect(run.tool.driver.rules.map(({ id }) => id)).toContain('test-failed/failed');
  });

  test('honours a waiver', () => {
    const shop = createShop();
    breakTax(shop);
    shop.verify();
    expect(shop.vigia(['waive', 'test-failed', '--file', 'test/total.test.js', '--reason', 'known']).status).toBe(0);
    expect(shop.verify()).toMatchObject({ exit: 0, findings: [{ waived: { reason: 'known' } }] });
  });

  test.each([
    [{ devDependencies: { vitest: '4' } }, {}, 'vitest is not installed; run: npm install'],
    [{ scripts: { test: 'jest' } }, { 'pnpm-lock.yaml': '' }, 'jest is not installed; run: pnpm add -D jest'],
    [{ scripts: { test: 'mocha' } }, {}, 'its runner is none of vitest, jest, node:test and bun; declare it as a gate'],
  ])('is unknown without the runner of %j', (manifest, more, reason) => {
    const files = {
      'package.json': JSON.stringify(manifest),
      'a.js': '',
      'a.test.js': "import './a.js';\ntest('a', () => {});\n",
    };
    const project = createProject({ ...files, ...more }, { bare: true });
    project.write({ 'a.js': 'export const a = 1;\n' });
    expect(project.verify()).toMatchObject({ exit: 2, states: { tests: 'unknown' }, reasons: { tests: reason } });
    expect(project.vigia(['verify']).stdout).toMatch(/^tests: unknown/m);
  });

  test('is no pass for code in another language than the tests that ran', () => {
    const shop = createShop();
    touchTax(shop).write({ 'src/main.rs': 'fn main() {}\n' });
    expect(shop.verify()).toMatchObject({
      verdict: 'warn',
      states: { tests: 'unknown' },
      unchecked: [{ file: 'src/main.rs' }],
    });
  });

  test('is no pass for code that has no tests, or only skipped ones', () => {
    const untested = createProject({ 'a.py': '' }).write({ 'a.py': 'a = 1\n' });
    expect(JSON.parse(untested.vigia(['verify', '--format', 'json']).stdout).verdict).toBe('error');
    const crate = createProject({ 'Cargo.toml': '' }).write({ 'tests/a.rs': '#[test]\nfn a() {}\n' });
    expect(crate.vigia(['verify']).status).toBe(2);
    const shop = createShop({ 'test/total.test.js': SHOP['test/total.test.js'].replace('test(', 'test.skip(') });
    touchTax(shop);
    expect(shop.verify()).toMatchObject({ verdict: 'warn', states: { tests: 'unknown' } });
  });
});

describe('kept results', () => {
  test('spare a second run, until something that the tests can see changes', () => {
    const shop = createShop();
    touchTax(shop);
    const first = shop.verify();
    shop.ran();
    expect(shop.verify()).toEqual(first);
    shop.write({ 'README.md': '# Shop\n' });
    shop.verify();
    expect(shop.ran()).toEqual([]);
    shop.verify('--fresh');
    expect(shop.ran()).toEqual(['total']);
    shop.change('src/tax.js', '2 * net', '3 * net');
    expect(shop.verify().states.tests).toBe('violated');
  });

  test('do not outlast a change to generated code', () => {
    const shop = createShop({ '.gitignore': 'rate.js\n', 'src/rate.js': 'export default 2;\n' });
    shop.write({ 'src/tax.js': "import rate from './rate.js';\nexport const tax = (net) => net * rate;\n" });
    expect(shop.verify().states.tests).toBe('proven');
    shop.write({ 'src/rate.js': 'export default 30;\n' });
    expect(shop.verify().states.tests).toBe('violated');
  });
});

describe('a run that is cut short', () => {
  function hangingShop() {
    const imports = "import { spawn } from 'node:child_process'; import '../src/tax.js';";
    const body = `const child = spawn('sleep', ['300'], { detached: true });
      appendFileSync(process.env.RUN_LOG, process.pid + ' ' + child.pid + ' ');
      process.on('SIGINT', () => {});
      await new Promise(() => setInterval(() => {}, 1000));`;
    const shop = createShop({ 'test/total.test.js': nodeTest('1', body, imports).replace("'1 '", "''") });
    touchTax(shop);
    return shop;
  }

  async function expectNothingLeft(shop, pids) {
    expect(pids).toHaveLength(2);
    await expect.poll(() => pids.filter(isRunning)).toEqual([]);
    expect(readdirSync(shop.temporary)).toEqual([]);
  }

  test('by its timeout is unknown, and leaves nothing behind', async () => {
    const shop = hangingShop();
    expect(shop.verify('--timeout', '6')).toMatchObject({
      exit: 2,
      reasons: { tests: 'node:test: timed out after 6 s' },
    });
    await expectNothingLeft(shop, shop.ran());
  });

  test('by Ctrl-C leaves nothing behind', async () => {
    const shop = hangingShop();
    const child = spawn(process.execPath, [VIGIA, 'verify'], { cwd: shop.root, env: { ...ENV, ...shop.variables } });
    const pids = [];
    await expect.poll(() => pids.push(...shop.ran()), { timeout: 30_000 }).toBe(2);
    child.kill('SIGINT');
    expect(await once(child, 'exit')).toEqual([130, null]);
    await expectNothingLeft(shop, pids);
  });
});

describe('--prove', () => {
  const withTest = (shop, body) =>
    shop.write({ 'test/total.test.js': `${shop.read('test/total.test.js')}test('new', () => {\n  ${body}\n});\n` });
  const fix = (shop) => shop.change('src/tax.js', 'net * 2', 'Math.max(0, net * 2)');

  test('accepts a new test that fails without the fix', () => {
    const shop = createShop();
    fix(shop);
    withTest(shop, 'assert.equal(total(-1), -1);');
    expect(shop.verify('--prove')).toMatchObject({ verdict: 'pass', states: { proof: 'proven' }, review: [] });
    expect(readdirSync(shop.temporary)).toEqual([]);
  });

  test('warns of one that passes without it, even beside an old test that does not', () => {
    const shop = createShop({ 'test/total.test.js': nodeTest('total', 'assert.equal(total(-1), -1);') });
    fix(shop);
    withTest(shop, 'assert.equal(total(2), 6);');
    expect(shop.verify('--prove')).toMatchObject({ verdict: 'warn', found: ['unproven test/total.test.js:9'] });
  });

  test('shows a removed test that the new code would fail', () => {
    const shop = createShop();
    breakTax(shop).write({ 'test/total.test.js': null });
    expect(shop.verify('--prove').review.map(({ message }) => message)).toEqual([
      'the old form of total fails on the new code: 4 == 3',
    ]);
  });

  test('does not apply where only code changed', () => {
    const shop = createShop();
    fix(shop);
    expect(shop.verify('--prove').states.proof).toBe('not_applicable');
  });

  function workspace(linkTo) {
    const shop = createShop({
      'packages/money/package.json': '{ "name": "money", "type": "module", "main": "index.js" }',
      'packages/money/index.js': 'export const cents = (euros) => euros * 10;\n',
      'package.json': '{ "type": "module", "workspaces": ["packages/*"], "dependencies": { "money": "*" } }',
    });
    mkdirSync(shop.path('node_modules'));
    linkTo(shop);
    shop.change('packages/money/index.js', '10', '100');
    shop.write({
      'test/money.test.js': `${NODE_HEADER}import { cents } from 'money';\ntest('cents', () => assert.equal(cents(1), 100));\n`,
    });
    return shop;
  }

  test("leads a workspace's link to the copy's own package", () => {
    const shop = workspace(({ path }) => symlinkSync('../packages/money', path('node_modules/money')));
    expect(shop.verify('--prove').states.proof).toBe('proven');
  });

  test('is unknown where an installed package leads back to the real tree', () => {
    const shop = workspace(({ write }) =>
      write({
        'node_modules/money/package.json': '{ "type": "module", "main": "index.js" }',
        'node_modules/money/index.js': "export * from '../../packages/money/index.js';\n",
      }),
    );
    expect(shop.verify('--prove')).toMatchObject({ exit: 2, found: [], states: { proof: 'unknown' } });
  });

  test('is unknown where a test names the real tree', () => {
    const shop = createShop();
    fix(shop);
    const imports = `import { total } from '${shop.path('src/total.js')}';`;
    shop.write({ 'test/new.test.js': nodeTest('total', 'assert.equal(total(-1), -1);', imports) });
    expect(shop.verify('--prove').reasons.proof).toContain('test/new.test.js names the real tree');
  });

  test('is unknown where the tests fail in the copy for want of an ignored folder', () => {
    const shop = createShop({ '.gitignore': 'built\n', 'built/data.js': '' });
    fix(shop);
    shop.write({
      'test/new.test.js': nodeTest(
        'total',
        'assert.equal(total(1), 3 + 0);',
        "import '../built/data.js'; import { total } from '../src/total.js';",
      ),
    });
    expect(shop.verify('--prove')).toMatchObject({ states: { proof: 'unknown' } });
    expect(existsSync(shop.path('built/data.js'))).toBe(true);
  });
});

test("--full runs every test and the gates, and lists CI's other steps", () => {
  const steps = ['npm ci', 'npm test', 'npm run lint', 'npm run typecheck', 'npm run build', 'echo test done'];
  const scripts = { test: 'node --test', lint: 'node -e 0', typecheck: 'tsc', build: 'vite build' };
  const shop = createShop({
    'package.json': JSON.stringify({ type: 'module', scripts }),
    'vigia.json': JSON.stringify({
      gates: [
        { name: 'lint', run: 'npm run lint' },
        { name: 'tests', run: 'false' },
      ],
    }),
    '.github/workflows/ci.yml': `jobs:\n  ci:\n    steps:\n${steps.map((step) => `      - run: ${step}\n`).join('')}`,
  });
  const { states, notes, exit } = shop.verify('--full');
  expect(shop.ran()).toEqual(['name', 'total']);
  expect(states).toEqual({ tests: 'proven', coverage: 'not_applicable', lint: 'proven', 'gate/tests': 'violated' });
  expect(notes.map(({ message }) => message)).toEqual([
    "no evidence for CI's step .github/workflows/ci.yml:7 npm run typecheck",
    "no evidence for CI's step .github/workflows/ci.yml:8 npm run build",
  ]);
  expect(exit).toBe(1);
});

describe('task done', () => {
  const start = (shop, ...args) => shop.vigia(['task', 'start', '--kind', 'bugfix', '--goal', 'Fix', ...args]);
  const buggy = () => createShop({ 'src/tax.js': SHOP['src/tax.js'].replace('* 2', '* 3') });
  const mend = (shop) => shop.write({ 'src/tax.js': SHOP['src/tax.js'] });
  const done = (shop) => shop.vigia(['task', 'done']);

  test('accepts an anchored test that went from red to green, though the fix has been committed since', () => {
    const shop = buggy();
    start(shop, '--anchor', 'test/total.test.js');
    expect(shop.verify().states.tests).toBe('violated');
    mend(shop);
    shop.verify();
    shop.commit();
    expect(done(shop).stdout).toMatch(/^pass: /);
  });

  test('accepts a proof, but not for code that has changed since', () => {
    const shop = buggy();
    start(shop, '--anchor', 'test/total.test.js');
    mend(shop);
    expect(shop.verify('--prove').states.proof).toBe('proven');
    touchTax(shop);
    expect(shop.vigia(['check']).stdout).toContain('obligation');
    mend(shop);
    expect(done(shop).stdout).toMatch(/^pass: /);
  });

  test('refuses a new test that is known to pass without the fix', () => {
    const shop = createShop();
    start(shop);
    touchTax(shop).write({ 'test/new.test.js': nodeTest('total', 'assert.equal(total(2), 6);') });
    shop.verify('--prove');
    expect(done(shop)).toMatchObject({ status: 1, stdout: expect.stringContaining('pass on the old code too') });
  });
});
