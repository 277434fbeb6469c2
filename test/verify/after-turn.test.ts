import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { call, converse, describeWith, mentions } from '../rig/index.ts';
import { createRepo, scratch } from '../support/repo.ts';
import { createSession } from '../support/session.ts';
import { createShop, NODE_HEADER, SHOP } from './support.ts';

const PATIENCE = { timeout: 45_000, interval: 200 };
const BROKEN = SHOP['src/tax.js'].replace('* 2', '* 3');
const FAILURE = 'E test-failed test/total.test.js';

/** A shop whose test of the total does not end until `release` is called. */
function heldShop() {
  const gate = createRepo();
  const body = `while (!existsSync(${JSON.stringify(gate.path('open'))})) await setTimeout(50);\n  assert.equal(total(1), 3);`;
  const imports =
    "import { existsSync } from 'node:fs';\nimport { setTimeout } from 'node:timers/promises';\nimport { total } from '../src/total.js';\n";
  const shop = createShop({
    'test/total.test.js': `${NODE_HEADER}${imports}test('total', async () => {\n  ${body}\n});\n`,
  });
  return { ...shop, gate: gate.path('open'), release: () => gate.write({ open: '' }) };
}

const statusOf = (shop) => shop.vigia(['statusline']).stdout;
const hasNews = (shop) => readdirSync(shop.path('.git/vigia/sessions')).some((name) => name.endsWith('verify-news'));

function turn(session, file, text) {
  session.prompt();
  session.edit(file, text);
  return session.stop();
}

describe('init --verify', () => {
  test('tells of a broken test once, at the next event, and of its repair', async () => {
    const shop = heldShop();
    shop.vigia(['init', '--verify']);
    const session = createSession(shop);
    expect(turn(session, 'src/tax.js', BROKEN).model).toBe('');
    session.prompt();
    expect(session.edit('src/name.js', `${SHOP['src/name.js']}\n`).model).toBe('');
    shop.release();
    await expect.poll(() => statusOf(shop), PATIENCE).toContain('1 error');

    expect(session.shell('ls').model).toMatch(new RegExp(`^\\[vigia\\] 1 new finding \\(verify\\)\n${FAILURE}`));
    expect(session.shell('ls').model + session.shell('make').model).toBe('');
    expect(shop.vigia(['list']).stdout).toContain(FAILURE);
    expect(shop.vigia(['review']).stdout).toMatch(/The last run failed/);

    session.edit('src/tax.js', SHOP['src/tax.js'].replace('net * 2', '2 * net'));
    expect(statusOf(shop)).not.toContain('error');
    session.stop();
    await expect.poll(() => hasNews(shop), PATIENCE).toBe(true);
    expect(statusOf(shop)).not.toContain('error');
    expect(session.prompt().model).toBe('[vigia] ✓ 1 resolved');
  });

  test('is for one person, and off until they ask', () => {
    const shop = createShop();
    const isOn = () => existsSync(shop.path('.git/vigia/verify-after-turns'));
    expect(shop.vigia(['init', '--verify', '--shared'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--shared'),
    });
    shop.vigia(['init']);
    expect(isOn()).toBe(false);
    shop.vigia(['init', '--verify']);
    shop.vigia(['init']);
    expect(isOn()).toBe(true);
    expect(shop.git('status', '--porcelain')).toBe('');
    shop.vigia(['uninstall']);
    expect(isOn()).toBe(false);
  });
});

describe('the line at Stop', () => {
  const claim = { last_assistant_message: 'All tests pass.' };

  test.each([
    ['that passed', SHOP['src/tax.js'].replace('net * 2', '2 * net'), /^$/],
    ['that failed', BROKEN, /the last run failed: total/],
  ])('takes a verify %s for a run', (_title, text, expected) => {
    for (const isAgents of [true, false]) {
      const shop = createShop();
      const session = createSession(shop);
      session.prompt();
      session.edit('src/tax.js', text);
      if (isAgents) session.run('vigia verify', () => shop.verify());
      else shop.verify();
      expect(session.stop(claim).person).toMatch(expected);
    }
  });

  test('does not take one from before the last edit', () => {
    const shop = createShop();
    const session = createSession(shop);
    session.prompt();
    session.edit('src/tax.js', SHOP['src/tax.js'].replace('net * 2', '2 * net'));
    shop.verify();
    session.edit('src/tax.js', BROKEN);
    expect(session.stop(claim).person).toContain('it ran none in this turn');
  });
});

test('review shows what a verify of the same files found', () => {
  const shop = createShop();
  shop.write({ 'src/tax.js': BROKEN }).commit();
  shop.verify('--base', 'HEAD~1');
  const review = () => shop.vigia(['review', '--base', 'HEAD~1']).stdout;
  expect(review()).toContain(FAILURE);
  shop.write({ 'src/tax.js': `${BROKEN}\n` });
  expect(review()).not.toContain(FAILURE);
});

describeWith('claude', 'Claude Code under init --verify', () => {
  test('hears of a broken test once, and edits while it is still running', () => {
    const shop = heldShop();
    const home = scratch();
    shop.vigia(['init', '--verify'], { env: { HOME: home } });
    const edit = (file, old_string, new_string) => [
      call('Read', { file_path: shop.path(file) }),
      call('Edit', { file_path: shop.path(file), old_string, new_string }),
    ];
    const options = { cwd: shop.root, home, env: { RUN_LOG: shop.variables.RUN_LOG } };
    const first = converse('claude', { ...options, turns: edit('src/tax.js', '* 2', '* 3') });
    expect(mentions(first.requests('main'), FAILURE)).toEqual([0, 0, 0]);

    // The test ends only after the edit has come back.
    const release = `touch ${shop.gate}; until ls .git/vigia/sessions | grep -q verify-news; do sleep 0.2; done`;
    const turns = [
      ...edit('src/name.js', 'name()', 'name( )'),
      call('Bash', { command: release }),
      // Otherwise this turn would start a run that outlives the test.
      call('Bash', { command: 'rm .git/vigia/verify-after-turns' }),
    ];
    const second = converse('claude', { ...options, args: ['--continue'], turns });
    expect(mentions(second.requests('main'), FAILURE)).toEqual([0, 0, 0, 1, 1]);
  }, 150_000);
});
