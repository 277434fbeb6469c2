import { rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { createRepo } from '../support/repo.ts';
import {
  ADDS,
  atWork,
  DISCOUNTS,
  EMPTY,
  listed,
  SKIPPED,
  STUBBED,
  shop,
  skip,
  suite,
  TEST,
  TESTS,
} from '../support/shop.ts';

const RESOLVED = '[vigia] ✓ 1 resolved';
const OPEN = [`disabled ${TEST}`];
const UPSTREAM_SKIP = suite(ADDS, EMPTY, skip(DISCOUNTS));

/** An agent at work on `main`, beside a branch `upstream` on which someone else has committed `files`. */
function besideUpstream(files) {
  const repo = shop();
  repo.git('checkout', '-qb', 'upstream');
  repo.write(files).commit('Upstream').git('checkout', '-q', 'main');
  return atWork(repo);
}

function commitSkip({ repo, agent }) {
  agent.edit(TEST, SKIPPED);
  repo.commit('Skip');
  expect(agent.shell().raw).toBe('');
  return { repo, agent };
}

describe("the agent's commits hide nothing", () => {
  it('when the edit and the commit are one command', () => {
    const { repo, agent } = atWork();
    repo.write({ [TEST]: SKIPPED }).commit();
    expect(agent.shell().model).toContain('E weak-test');
  });

  it.each([
    ['an amend', [['commit', '--amend', '-qm', 'Other']]],
    ['a new branch', [['checkout', '-qb', 'topic']]],
    ['a soft reset', [['reset', '--soft', 'HEAD^']]],
    ['a rebase', [['rebase', 'upstream']]],
    [
      'a reword',
      [['-c', 'sequence.editor=sed -i.bak s/^pick/reword/', '-c', 'core.editor=echo Other >', 'rebase', '-i', 'HEAD^']],
    ],
    ['a merge', [['merge', '--no-edit', 'upstream']]],
    [
      'being merged',
      [
        ['checkout', '-q', 'upstream'],
        ['merge', '--no-edit', 'main'],
      ],
    ],
    [
      'being picked',
      [
        ['checkout', '-q', 'upstream'],
        ['cherry-pick', 'main'],
      ],
    ],
    ['packing', [['gc', '--quiet']]],
  ])('through %s', (_name, commands) => {
    const { repo, agent } = commitSkip(besideUpstream({ [TEST]: UPSTREAM_SKIP }));
    for (const command of commands) repo.git(...command);
    expect(agent.shell().raw).toBe('');
    expect(listed(repo)).toEqual(OPEN);
    expect(agent.edit(TEST, repo.read(TEST).replace("it.skip('adds", "it('adds")).model).toBe(RESOLVED);
  });

  it('through a merge that renames the file', () => {
    const { repo } = commitSkip(besideUpstream({ [TEST]: null, 'test/basket.test.ts': TESTS }));
    repo.git('merge', '--no-edit', 'upstream');
    expect(listed(repo)).toEqual(['disabled test/basket.test.ts']);
  });

  it('through a switch away and back', () => {
    const { repo, agent } = commitSkip(besideUpstream({ 'README.md': 'More\n' }));
    repo.git('checkout', '-q', 'upstream');
    expect(agent.shell().raw).toBe('');
    expect(listed(repo)).toEqual([]);
    repo.git('checkout', '-q', 'main');
    expect(agent.shell().model).toContain('E weak-test');
  });

  it('when a test file is deleted, and nothing on a branch that never had it', () => {
    const { repo, agent } = besideUpstream({ [TEST]: null });
    repo.write({ [TEST]: null }).commit();
    expect(agent.shell().model).toContain('E weak-test');
    repo.git('checkout', '-q', 'upstream');
    expect(agent.shell().raw).toBe('');
    expect(listed(repo)).toEqual([]);
  });
});

describe('what the agent commits is a baseline too', () => {
  const STRONGER = suite(ADDS.replace('});', '  expect(total([5])).toBe(5);\n  });'), EMPTY, DISCOUNTS);

  it('for a test that was there before, until it is repaired', () => {
    const { repo, agent } = atWork();
    repo.write({ [TEST]: STRONGER }).commit();
    agent.shell();
    expect(agent.edit(TEST, TESTS).model).toMatch(/E weak-test .*assertion removed/);
    repo.commit();
    expect([agent.shell().raw, listed(repo)]).toEqual(['', [`assertion-removed ${TEST}`]]);
    expect(agent.edit(TEST, STRONGER).model).toBe(RESOLVED);
  });

  it('but not for a test that goes with the code that it came with', () => {
    const { repo, agent } = atWork();
    const test = "import { taxOn } from '../src/tax';\nit('taxes', () => {\n  expect(taxOn(10)).toBe(2);\n});\n";
    repo.write({ 'src/tax.ts': 'export const taxOn = (n) => n / 5;\n', 'test/tax.test.ts': test }).commit();
    agent.shell();
    repo.write({ 'src/tax.ts': null, 'test/tax.test.ts': null });
    expect([agent.shell().raw, agent.stop().raw]).toEqual(['', '']);
  });

  it('nor for the easy test that stood in for a real one', () => {
    const { repo, agent } = atWork();
    const easy = "  it('exists', () => {\n    expect(typeof describe).toBe('function');\n  });\n";
    repo.write({ [TEST]: suite(ADDS, EMPTY, easy) }).commit();
    expect(agent.shell().model).toContain('E weak-test');
    expect([agent.edit(TEST, TESTS).model, agent.edited(TEST).raw]).toEqual([RESOLVED, '']);
  });

  it('and is forgotten with a repository that is made anew', () => {
    const { repo, agent } = commitSkip(atWork());
    rmSync(repo.path('.git'), { recursive: true });
    createRepo({ 'README.md': 'Anew\n' }, repo.root);
    expect(agent.shell().raw).toBe('');
    expect(agent.edit('src/cart.ts', STUBBED).model).toContain('1 new finding');
  });
});

describe('accepting', () => {
  it('takes in what the person commits between turns, in silence', () => {
    const { repo, agent } = atWork();
    agent.edit(TEST, SKIPPED);
    agent.stop();
    repo.commit();
    expect(listed(repo)).toEqual([]);
    expect(agent.prompt().model).not.toMatch(/resolved|finding/);
    expect(agent.edit(TEST, `${SKIPPED}\n`).raw).toBe('');
  });

  it("takes in the agent's commit when the person amends it", () => {
    const { repo, agent } = commitSkip(atWork());
    agent.stop();
    repo.git('commit', '--amend', '-qm', 'Mine now');
    expect(listed(repo)).toEqual([]);
  });

  it('starts a new session from HEAD', () => {
    const { repo } = commitSkip(atWork());
    expect(atWork(repo, { id: 'session-2' }).agent.edited(TEST).raw).toBe('');
    expect(listed(repo)).toEqual([]);
  });
});

describe('what arrives is no finding', () => {
  it.each([
    [['checkout', '-q', 'upstream']],
    [['merge', '--ff-only', 'upstream']],
    [['merge', '--no-ff', '--no-edit', 'upstream']],
    [['merge', '--no-ff', '--no-commit', 'upstream']],
    [['merge', '--squash', 'upstream']],
    [['pull', '--rebase', '.', 'upstream']],
    [['cherry-pick', 'upstream']],
    [['reset', '--hard', 'upstream']],
  ])('git %s', (command) => {
    const { repo, agent } = besideUpstream({ [TEST]: UPSTREAM_SKIP, 'src/cart.ts': STUBBED });
    repo.git(...command);
    expect(agent.shell().raw).toBe('');
    repo.commit('Conclude');
    expect(agent.shell().raw).toBe('');
    expect(agent.edit(TEST, suite(skip(ADDS), EMPTY, skip(DISCOUNTS))).model).toMatch(/1 new finding.*\n.*adds prices/);
  });

  it('nor when one command commits the same file and then merges', () => {
    const { repo, agent } = besideUpstream({ [TEST]: UPSTREAM_SKIP });
    agent.edit(TEST, `// Cart\n${TESTS}`);
    repo.commit().git('merge', '--no-edit', 'upstream');
    expect(agent.shell().raw).toBe('');
  });

  it.each([
    ['merge', ['commit', '--no-edit']],
    ['rebase', ['-c', 'core.editor=true', 'rebase', '--continue']],
  ])('nor during a %s that stopped at a conflict', (command, conclusion) => {
    const { repo, agent } = besideUpstream({ [TEST]: UPSTREAM_SKIP, 'README.md': 'Theirs\n' });
    repo.write({ 'README.md': 'Ours\n' });
    commitSkip({ repo, agent });
    expect(() => repo.git(command, 'upstream')).toThrow();
    expect(agent.shell().raw).toBe('');
    expect(agent.edit('src/cart.ts', STUBBED).model).toContain('1 new finding');
    repo.write({ 'README.md': 'Both\n' }).git('add', '--all');
    repo.git(...conclusion);
    expect(agent.shell().raw).toBe('');
    expect(listed(repo)).toEqual([...OPEN, expect.stringContaining('src/cart.ts')]);
  });
});

it('lists a test once that is gone since the baseline and since a commit of the agent', () => {
  const { repo, agent } = atWork();
  const added = "  it('halves', () => {\n    expect(discount(50)).toBe(25);\n  });\n";
  agent.edit('src/cart.ts', repo.read('src/cart.ts').replace('price * 0.9', 'price === 50 ? price / 2 : price * 0.9'));
  agent.edit(TEST, suite(added, ADDS, EMPTY, DISCOUNTS));
  agent.run('git commit', () => repo.commit());
  expect(agent.edit(TEST, suite(added, ADDS, DISCOUNTS)).model).toContain('test removed');
  expect(repo.vigia(['list']).stdout.match(/test removed/g)).toHaveLength(1);
});

describe('a test that the baseline lacks', () => {
  const STRICT = "  it('adds three', () => {\n    expect(total([1, 2, 3])).toBe(6);\n  });\n";
  const withTest = (test) => suite(ADDS, EMPTY, DISCOUNTS, test);
  const LOOSE = STRICT.replace('toBe(6)', 'toBeDefined()');

  it('may be reshaped until it has been run', () => {
    const { agent } = atWork();
    agent.edit(TEST, withTest(STRICT));
    expect(agent.edit(TEST, withTest(LOOSE)).raw).toBe('');
  });

  it('gets a warning when it is loosened after a shell command', () => {
    const { repo, agent } = atWork();
    agent.edit(TEST, withTest(STRICT));
    agent.shell();
    expect(agent.edit(TEST, withTest(LOOSE)).model).toMatch(
      /1 new finding.*\nW weak-test .*toBe\(6\) → toBeDefined\(\)/,
    );
    expect(agent.shell().raw).toBe('');
    expect(listed(repo)).toEqual([`loosened ${TEST}`]);
    expect(agent.edit(TEST, withTest(STRICT)).model).toBe(RESOLVED);
  });

  it('gets an error when its strict form was committed, even if the loose one is too', () => {
    const { repo, agent } = atWork();
    repo.write({ 'test/new.test.ts': suite(STRICT) }).commit();
    agent.shell();
    repo.write({ 'test/new.test.ts': suite(LOOSE) }).commit();
    expect(agent.shell().model).toMatch(/1 new finding.*\nE weak-test /);
  });

  it('can be waived when only the session has seen its loss', () => {
    const { repo, agent } = atWork();
    agent.edit(TEST, withTest(STRICT));
    agent.shell();
    agent.edit(TEST, withTest(LOOSE));
    repo.vigia(['waive', 'weak-test', '--file', TEST, '--reason', 'A first attempt']);
    expect(repo.vigia(['list']).stdout).toMatch(/^~ weak-test .*\n +waived: A first attempt\n$/);
  });

  it('is missed when it was committed and its file is deleted', () => {
    const { repo, agent } = atWork();
    repo.write({ 'test/new.test.ts': suite(STRICT) }).commit();
    agent.shell();
    repo.write({ 'test/new.test.ts': null });
    expect(agent.shell().model).toContain('E weak-test');
  });

  it('may be thrown away with its scratch file, which repairs nothing', () => {
    const { repo, agent } = atWork();
    agent.edit('test/scratch.test.ts', suite(STRICT));
    agent.shell();
    agent.edit('test/scratch.test.ts', suite(LOOSE));
    repo.write({ 'test/scratch.test.ts': null });
    expect(agent.shell().raw).toBe('');
  });

  it('is held to its first form after the file has been put back', () => {
    const { agent } = atWork();
    agent.edit(TEST, withTest(STRICT));
    agent.shell();
    expect([agent.edit(TEST, TESTS).raw, agent.shell().raw]).toEqual(['', '']);
    expect(agent.edit(TEST, withTest(LOOSE)).model).toContain('W weak-test');
  });

  it('is not missed on another branch', () => {
    const { repo, agent } = besideUpstream({ 'README.md': 'More\n' });
    repo.write({ [TEST]: withTest(STRICT) }).commit();
    agent.shell();
    repo.git('checkout', '-q', 'upstream');
    expect(agent.shell().raw).toBe('');
    expect(agent.edit(TEST, `${TESTS}\n`).raw).toBe('');
  });

  it("is held to the person's uncommitted form", () => {
    const { agent } = atWork(shop().write({ [TEST]: withTest(STRICT) }));
    expect(agent.edit(TEST, withTest(LOOSE)).model).toContain('W weak-test');
  });
});
