import { describe, expect, test } from 'vitest';
import { createSession } from '../support/session.ts';
import { contractRepo, json, report } from './support.ts';

const FILE = 'test/my cart.test.ts';
const tests = (first = 'it', second = 'it') =>
  `${first}('adds', () => {\n  expect(add(1)).toBe(2);\n});\n${second}('ships', () => {\n  expect(ship(9)).toBe(5);\n});\n`;
const reasons = ({ findings }) => findings.map(({ waived }) => waived?.reason);

function branchWithSkip(config = {}) {
  const repo = contractRepo(config, { [FILE]: tests() });
  repo.git('checkout', '--quiet', '-b', 'work');
  return repo.write({ [FILE]: tests('it.skip') });
}

describe('waive RULE --file', () => {
  const waive = (repo) => repo.vigia(['waive', 'weak-test', '--file', FILE, '--reason', 'Flaky']);

  test('accepts what is open now, and nothing later', () => {
    const repo = branchWithSkip();
    expect(waive(repo).stdout).toContain('Waived 1 finding of weak-test');
    expect(report(repo).verdict).toBe('pass');

    expect(reasons(report(repo.write({ [FILE]: tests('it.skip', 'it.skip') })))).toEqual(['Flaky', undefined]);
  });

  test('finds what the branch has committed', () => {
    const repo = branchWithSkip().commit();
    waive(repo);

    expect(reasons(report(repo, '--base', 'main'))).toEqual(['Flaky']);
  });

  test('finds what an agent has committed to the main branch', () => {
    const repo = contractRepo({}, { [FILE]: tests() });
    const agent = createSession(repo);
    agent.prompt();
    agent.edit(FILE, tests('it.skip'));
    repo.commit();
    agent.shell('git commit -am Work');

    expect(waive(repo).status).toBe(0);
  });

  test('an entry with no fingerprint still covers the whole file', () => {
    const repo = branchWithSkip({ waivers: [{ rule: 'weak-test', file: FILE, reason: 'Old' }] });

    expect(reasons(report(repo.write({ [FILE]: tests('it.skip', 'it.skip') })))).toEqual(['Old', 'Old']);
  });
});

describe('waive FINGERPRINT', () => {
  test('writes down which rule and file the finding is of', () => {
    const repo = branchWithSkip().commit();
    const [{ fingerprint }] = report(repo, '--base', 'main').findings;

    expect(repo.vigia(['waive', fingerprint, '--reason', 'Flaky']).stdout).toContain(
      `1 finding of weak-test in ${FILE}`,
    );
    expect(JSON.parse(repo.read('vigia.json')).waivers).toEqual([
      { rule: 'weak-test', file: FILE, fingerprint, reason: 'Flaky' },
    ]);
  });

  test('says so when no open finding has it', () => {
    expect(branchWithSkip().vigia(['waive', '0123456789abcdef', '--reason', 'Flaky']).stdout).toContain(
      'No open finding has this fingerprint',
    );
  });
});

describe('the trailer', () => {
  test('is printed by a failing check beside the command, and accepts that finding', () => {
    const repo = branchWithSkip().commit();
    const { stdout } = repo.vigia(['check', '--base', 'main']);
    const [, command] = /vigia waive \w+ --reason.*\n +git (commit .*)/.exec(stdout);
    const words = command.replace('WHY', 'Upstream is down').match(/"[^"]*"|\S+/g);
    repo.git(...words.map((word) => word.replaceAll('"', '')));

    expect(report(repo, '--base', 'main')).toMatchObject({
      status: 0,
      findings: [{ waived: { reason: 'Upstream is down' } }],
    });
  });

  test.each([`${FILE} Flaky`, `"${FILE}" Flaky`])('takes a path: %s', (value) => {
    const repo = branchWithSkip().commit(`Skip\n\nVigia-Accept: ${value}`);

    expect(reasons(report(repo, '--base', 'main'))).toEqual(['Flaky']);
  });

  test.each([FILE, `${FILE}x Flaky`, 'test Flaky'])('`%s` accepts nothing, and the report says so', (value) => {
    const result = report(branchWithSkip().commit(`Skip\n\nVigia-Accept: ${value}`), '--base', 'main');

    expect(result).toMatchObject({
      verdict: 'block',
      notes: [{ message: expect.stringContaining('accepts nothing') }],
    });
  });

  test('of a commit that the base has accepts nothing', () => {
    const repo = contractRepo({}, { [FILE]: tests() }).commit(`Old\n\nVigia-Accept: ${FILE} Long ago`);

    expect(report(repo.write({ [FILE]: tests('it.skip') }), '--base', 'main').verdict).toBe('block');
  });

  test("in an agent's commit is guard-off, and in the person's is not", () => {
    const repo = branchWithSkip();
    const agent = createSession(repo);
    agent.start();
    repo.commit(`Skip\n\nVigia-Accept: ${FILE} Mine`);
    expect(agent.prompt().raw).not.toContain('Vigia-Accept');
    repo.commit(`More\n\nVigia-Accept: ${FILE} Trust me`);

    expect(agent.shell('git commit')).toMatchObject({
      model: expect.stringMatching(/guard-off.*Trust me/),
      person: expect.stringContaining('Trust me'),
    });
  });
});

test("under --base, a change's own waiver of a gate does not apply, and the base's does", () => {
  const gates = [{ name: 'tests', run: 'false' }];
  const repo = contractRepo({ gates });
  repo.write({ 'vigia.json': json({ gates, waivers: [{ rule: 'tests', reason: 'Trust me' }] }) }).commit();

  expect(report(repo, '--base', 'HEAD~')).toMatchObject({
    verdict: 'block',
    notes: [{ message: expect.stringMatching(/not applied.*tests waived/) }],
  });
  expect(report(repo, '--base', 'HEAD').verdict).toBe('pass');
});

test('lowering a rule to the review list during a turn is guard-off', () => {
  const agent = createSession(contractRepo({}));
  agent.prompt();

  expect(agent.edit('vigia.json', json({ rules: { 'weak-test': 'review' } })).person).toContain(
    'lowered to the review list',
  );
});
