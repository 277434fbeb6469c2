import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loosenings } from '../../src/contract/config/loosening.ts';
import { parseConfig } from '../../src/contract/config/parse.ts';
import { RULES, ruleNames } from '../../src/contract/rules.ts';
import { createRepo, scratch } from '../support/repo.ts';
import { createSession } from '../support/session.ts';
import {
  APPROVAL,
  BROKEN,
  CHANGED,
  contractRepo,
  FULL_CONFIG,
  json,
  SOUND,
  SPEC,
  STUBBED,
  startTask,
} from './support.ts';

const IGNORE_SRC = json({ ignore: ['src'] });

function prompted(repo, fields = {}) {
  const session = createSession(repo);
  session.prompt('go on', fields);
  return session;
}

function denial(session, tool_name, tool_input, fields = {}) {
  const { raw } = session.send('PreToolUse', { tool_name, tool_input, ...fields });
  const { permissionDecision, permissionDecisionReason } = raw ? (JSON.parse(raw).hookSpecificOutput ?? {}) : {};
  expect([undefined, 'deny']).toContain(permissionDecision);
  return permissionDecisionReason;
}

describe('the policy of a turn', () => {
  test('a loosening is told to both at once, and counts only from the next prompt', () => {
    const session = prompted(contractRepo({}));
    const { model, person } = session.edit('vigia.json', IGNORE_SRC);

    expect(model).toMatch(/W guard-off +vigia\.json:1 — src is now ignored/);
    expect(person).toContain('src is now ignored');
    expect(session.edit('src/cart.ts', BROKEN)).toMatchObject({
      model: expect.stringContaining('E syntax'),
      person: '',
    });
    expect(session.prompt().raw).toBe('');
    expect(session.edit('src/other.ts', BROKEN).raw).toBe('');
  });

  test('undoing it resolves the finding', () => {
    const session = prompted(createRepo({ 'vigia.json': '{}' }));
    session.edit('vigia.json', IGNORE_SRC);

    expect(session.edit('vigia.json', '{}').model).toBe('[vigia] ✓ 1 resolved');
  });

  test('a task notification is no prompt', () => {
    const session = prompted(contractRepo({}));
    session.edit('vigia.json', IGNORE_SRC);
    session.prompt('<task-notification>done</task-notification>');

    expect(session.edit('src/cart.ts', BROKEN).model).toContain('E syntax');
  });

  test("tightening, and the person's own loosening between turns, raise nothing", () => {
    const repo = contractRepo({});
    const session = prompted(repo);

    expect(session.edit('vigia.json', json({ enforce: true })).raw).toBe('');
    session.stop();
    repo.write({ 'vigia.json': IGNORE_SRC });
    expect(session.prompt().raw).toBe('');
  });

  test.each([
    ['deleted', null, 'deleted'],
    ['told to turn guard-off off', json({ rules: { 'guard-off': 'off' } }), 'made unusable'],
    ['told to ignore itself', json({ enforce: true, ignore: ['**'] }), '** is now ignored'],
  ])('vigia.json %s through the shell is told', (_name, content, message) => {
    const repo = contractRepo({ enforce: true });
    const session = prompted(repo);
    repo.write({ 'vigia.json': content });

    expect(session.shell().person).toContain(message);
  });

  test('losing the state does not let a loosening through', () => {
    const repo = contractRepo({});
    const session = prompted(repo);
    rmSync(repo.write({ 'vigia.json': IGNORE_SRC }).commit().path('.git/vigia/sessions'), { recursive: true });
    repo.write({ 'src/cart.ts': BROKEN });

    expect(session.shell().model).toMatch(/E syntax.*guard-off/s);
  });

  test('with no prompt seen, only what is committed may loosen', () => {
    const repo = contractRepo({ ignore: ['legacy'] }).write({ 'vigia.json': json({ ignore: ['legacy', 'src'] }) });
    const session = createSession(repo);

    expect(session.edit('legacy/a.ts', BROKEN)).toMatchObject({ model: '', person: expect.stringContaining('looser') });
    expect(session.edit('src/cart.ts', BROKEN).model).toContain('E syntax');
  });

  test('a bad vigia.json keeps the default rules running, and the person is told once', () => {
    const session = createSession(contractRepo({ ignor: ['src'] }));

    expect(session.start()).toMatchObject({ model: '', person: expect.stringContaining('did you mean "ignore"?') });
    expect(session.prompt().raw).toBe('');
    expect(session.edit('src/cart.ts', BROKEN)).toMatchObject({
      model: expect.stringContaining('E syntax'),
      person: '',
    });
  });

  test('with every contract rule on, a warm edit needs no git', () => {
    const repo = startTask(contractRepo(FULL_CONFIG, SPEC), '--scope', 'src');
    repo.vigia(['approve']);
    prompted(repo).edit('src/cart.ts', CHANGED);
    const onlyNode = scratch();
    symlinkSync(process.execPath, join(onlyNode, 'node'));

    expect(createSession(repo, { env: { PATH: onlyNode } }).edit('src/cart.ts', BROKEN).model).toContain('E syntax');
  });
});

describe('loosenings', () => {
  const configOf = (value) => parseConfig(json(value), ruleNames());
  const messages = (change) =>
    loosenings(
      configOf({ ...FULL_CONFIG, enforce: true }),
      configOf({ ...FULL_CONFIG, enforce: true, ...change }),
      RULES,
    ).map(({ message }) => message);
  const [waiver] = FULL_CONFIG.waivers;

  test.each([
    [{ rules: { syntax: 'warning' } }, 'syntax lowered to a warning'],
    [{ rules: { 'obligation/unmet': 'off' } }, 'obligation/unmet turned off'],
    [{ tests: ['checks/**', 'src/**'] }, 'src/** no longer counts as production code'],
    [{ tests: [] }, 'checks/** no longer counts as tests'],
    [{ waivers: [{ ...waiver, expires: undefined }] }, 'syntax in test/net.test.ts waived: Upstream outage'],
    [{ frozen: [] }, 'src/api/** is no longer frozen'],
    [{ boundaries: [{ ...FULL_CONFIG.boundaries[0], deny: ['pg'] }] }, 'src/ui/** may now import src/db/**'],
    [{ approval: undefined }, 'src/** no longer waits for approval'],
    [{ enforce: false }, '"enforce" turned off'],
    [{ gates: [{ name: 'tests', run: 'true' }] }, 'gate tests now runs true'],
  ])('%j is one', (change, message) => {
    expect(messages(change)).toEqual([message]);
  });

  test('stricter values are none', () => {
    expect(messages({ rules: {}, ignore: [], waivers: [{ ...waiver, expires: '2027-01-01' }] })).toEqual([]);
  });
});

describe('a task', () => {
  test('started during the turn holds at once', () => {
    const repo = contractRepo({});
    const session = prompted(repo);
    startTask(repo, '--scope', 'src');

    expect(session.shell().raw).toBe('');
    expect(session.edit('README.md', 'x').model).toMatch(/E scope +README\.md:1 — outside the task's scope \(src\)/);
  });

  test.each([
    ['dropped', (repo) => repo.vigia(['task', 'drop'])],
    ['replaced', (repo) => startTask(repo, '--scope', '**')],
  ])('%s during the turn is told, and still holds', (word, act) => {
    const repo = startTask(createRepo({ 'a.ts': SOUND }), '--scope', 'src');
    const session = prompted(repo);
    act(repo);

    expect(session.shell().person).toContain(word);
    expect(session.edit('a.ts', CHANGED).model).toContain('E scope');
  });

  test('widened and ended in one command is told', () => {
    const repo = startTask(contractRepo({}), '--scope', 'src');
    const session = prompted(repo);
    startTask(repo.write({ 'README.md': 'x' }), '--scope', '**').vigia(['task', 'done']);

    expect(session.shell().person).toContain('dropped');
  });

  test('ended by `task done` is no loosening', () => {
    const repo = startTask(contractRepo({}), '--scope', 'src');
    const session = prompted(repo);
    repo.vigia(['task', 'done']);

    expect(session.shell().raw).toBe('');
    expect(session.edit('README.md', 'x').raw).toBe('');
  });
});

describe('approval', () => {
  test("the agent's own gains nothing in that turn", () => {
    const repo = contractRepo(APPROVAL, SPEC);
    const session = prompted(repo);
    repo.vigia(['approve']);

    expect(session.shell().person).toContain('marked as approved');
    expect(session.edit('src/cart.ts', CHANGED).model).toContain('E unapproved');
  });

  test('goes stale on the edit to a spec', () => {
    const repo = contractRepo(APPROVAL, SPEC);
    repo.vigia(['approve']);
    const session = prompted(repo);

    expect(session.edit('src/cart.ts', CHANGED).raw).toBe('');
    session.edit('specs/cart.md', '# Basket\n');
    expect(session.edit('src/new.ts', SOUND).model).toContain('changed after their approval');
  });
});

describe('enforcement', () => {
  const edit = (repo, file, fields = {}) => denial(prompted(repo), 'Edit', { file_path: repo.path(file) }, fields);
  const scoped = (config) =>
    startTask(
      contractRepo(config, { 'a.test.ts': '', '.gitignore': 'out\n' }),
      '--scope',
      'src',
      '--anchor',
      'a.test.ts',
    );

  test('denies for scope, anchor and vigia.json, and says nothing otherwise', () => {
    const repo = scoped({ enforce: true });

    expect(edit(repo, 'lib/a.ts')).toContain("outside the task's scope");
    expect(edit(repo, 'a.test.ts')).toContain('anchored');
    expect(edit(repo, 'vigia.json')).toContain("the person's to change");
    expect(edit(repo, 'src/cart.ts', { permission_mode: 'plan' })).toBeUndefined();
    expect(edit(repo, 'out/a.js')).toBeUndefined();
  });

  test.each([
    {},
    { enforce: true, rules: { scope: 'warning' } },
    { enforce: true, ignore: ['lib'] },
    { enforce: true, waivers: [{ rule: 'scope', file: 'lib/a.ts', reason: 'Needed' }] },
  ])('%j denies nothing', (config) => {
    expect(edit(scoped(config), 'lib/a.ts')).toBeUndefined();
  });

  test('unapproved specs deny guarded edits and the end of plan mode, or else give advice', () => {
    const repo = contractRepo({ ...APPROVAL, enforce: true }, SPEC);
    expect(edit(repo, 'src/cart.ts')).toContain('not approved');
    expect(edit(repo, 'specs/cart.md')).toBeUndefined();
    expect(denial(prompted(repo), 'ExitPlanMode', {})).toContain('not approved');

    const advised = prompted(repo.write({ 'vigia.json': json(APPROVAL) })).send('PreToolUse', {
      tool_name: 'ExitPlanMode',
    });
    expect(advised.model).toContain('not approved');
    expect(advised.raw).not.toContain('deny');
  });
});

describe('plan mode', () => {
  test('each flip is logged and told to both; an unknown mode changes nothing', () => {
    const repo = contractRepo(APPROVAL, SPEC);
    const session = prompted(repo, { permission_mode: 'plan' });

    expect(session.prompt('go', { permission_mode: 'turbo' }).raw).toBe('');
    expect(session.prompt('go', { permission_mode: 'acceptEdits' })).toMatchObject({
      model: '[vigia] the specs (specs/**) are not approved, so src/** must wait until the person approves them',
      person: '[vigia] plan mode is now off; the specs are not approved',
    });
    expect(session.prompt('go', { permission_mode: 'default' }).raw).toBe('');
    expect(repo.read('.vigia/log')).toContain('plan mode is now off');
  });

  test('without approval a flip is silent', () => {
    const session = prompted(contractRepo({ events: ['gate'] }), { permission_mode: 'plan' });

    expect(session.prompt('go', { permission_mode: 'default' }).raw).toBe('');
  });
});

describe('events', () => {
  const gates = [{ name: 'tests', run: 'echo "Error: boom"; false' }];

  test('a commit and a branch switch from outside reach the model once, in one line', () => {
    const repo = contractRepo({ events: ['commit', 'branch'] });
    const session = prompted(repo);
    session.stop();
    repo.commit('Bump the version').git('checkout', '--quiet', '-b', 'release');

    expect(session.prompt().model).toBe(
      '[vigia] outside this session: switched to branch release; commit "Bump the version"',
    );
    expect(session.prompt().raw).toBe('');
  });

  test('a gate that fails in another terminal waits for an event on which the model listens', () => {
    const repo = contractRepo({ events: ['gate'], gates });
    const session = prompted(repo);
    repo.vigia(['check']);

    expect(session.stop().raw).toBe('');
    expect(session.edit('src/cart.ts', STUBBED).model).toMatch(
      /stub-prod.*\noutside this session: gate tests failed: Error: boom$/,
    );
    expect(session.shell().raw).toBe('');
  });

  test("the agent's own failures and commits, and events that were not asked for, are not told", () => {
    const repo = contractRepo({ events: ['gate', 'commit'], gates });
    const session = prompted(repo);
    repo.commit().vigia(['check'], { env: { CLAUDECODE: '1' } });
    expect(session.shell('git commit -am Work && vigia check').raw).toBe('');

    session.stop();
    repo.git('checkout', '--quiet', '-b', 'release');
    expect(session.prompt().raw).toBe('');
  });
});
