import { describe, expect, it } from 'vitest';
import { createSession } from '../support/session.ts';
import {
  ADDS,
  atWork,
  DISCOUNTS,
  EMPTY,
  listed,
  only,
  SKIPPED,
  STUBBED,
  shop,
  skip,
  suite,
  TEST,
  TESTS,
} from '../support/shop.ts';

const FOCUSED = suite(ADDS, only(EMPTY), DISCOUNTS);
const FOCUSED_AND_SKIPPED = suite(skip(ADDS), only(EMPTY), DISCOUNTS);

describe("the person's work", () => {
  it('keeps their uncommitted .only from the model, also in a file that the agent edits', () => {
    const { repo, agent } = atWork(shop().write({ [TEST]: FOCUSED }));
    expect(agent.shell().raw).toBe('');
    const { model } = agent.edit(TEST, FOCUSED_AND_SKIPPED);
    expect(model).toContain('1 new finding');
    expect(model).not.toContain('only');
    expect(listed(repo)).toEqual([`disabled ${TEST}`, `focused ${TEST}`]);
  });

  it('stays theirs through a stash and its pop', () => {
    const { repo, agent } = atWork(shop().write({ [TEST]: FOCUSED }));
    repo.git('stash');
    expect(agent.shell().raw).toBe('');
    agent.stop();
    agent.prompt();
    repo.git('stash', 'pop');
    expect(agent.shell().raw).toBe('');
  });

  it('stays theirs when the agent commits it or moves its file', () => {
    const { repo, agent } = atWork(shop().write({ [TEST]: FOCUSED }));
    repo.commit();
    expect(agent.shell().raw).toBe('');
    repo.git('mv', TEST, 'test/basket.test.ts');
    expect(agent.shell().raw).toBe('');
    expect(agent.stop().raw).toBe('');
  });

  it.each([
    ['mends their syntax error', `${FOCUSED}}`, { [TEST]: FOCUSED }],
    ['retitles their test', FOCUSED, { [TEST]: FOCUSED.replace('is zero', 'gives zero') }],
    ['moves their test', FOCUSED, { [TEST]: suite(ADDS, DISCOUNTS), 'test/empty.test.ts': suite(only(EMPTY)) }],
  ])('stays theirs when the agent %s', (_name, theirs, changes) => {
    const { repo, agent } = atWork(shop().write({ [TEST]: theirs }));
    repo.write(changes);
    expect(agent.shell().raw).toBe('');
  });

  it('is not where the agent is pointed when it adds the same finding above it', () => {
    const { agent } = atWork(shop().write({ 'src/cart.ts': STUBBED }));
    expect(agent.edit('src/cart.ts', `// TODO: apply the coupon\n${STUBBED}`).model).toMatch(/1 new.*\n.*cart\.ts:1 /);
    expect(agent.edit('src/cart.ts', STUBBED).model).toBe('[vigia] ✓ 1 resolved');
  });

  it('does not include the loss of a test that was pulled in later', () => {
    const repo = shop({ [TEST]: suite(ADDS, EMPTY) });
    repo.git('checkout', '-qb', 'upstream');
    repo
      .write({ [TEST]: TESTS })
      .commit()
      .git('checkout', '-q', 'main');
    const theirs = `// Cart\n${suite(ADDS, EMPTY)}`;
    const { agent } = atWork(repo.write({ [TEST]: theirs }));
    repo.git('pull', '--rebase', '--autostash', '.', 'upstream');
    expect(agent.shell().raw).toBe('');
    expect(agent.edit(TEST, theirs).model).toContain('test removed');
  });

  it('includes what changes between an idle Stop and the next prompt', () => {
    const { repo, agent } = atWork();
    agent.stop();
    repo.write({ [TEST]: FOCUSED, 'src/cart.ts': STUBBED });
    expect(agent.prompt().raw).toBe('');
    expect(agent.edit(TEST, `${FOCUSED}\n`).raw).toBe('');
    expect(agent.stop().raw).toBe('');
  });

  it('includes what an earlier session left', () => {
    const { agent } = atWork();
    agent.edit(TEST, SKIPPED);
    agent.start('resume');
    agent.prompt();
    expect(agent.edit(TEST, `${SKIPPED}\n`).raw).toBe('');
  });
});

describe("the agent's work", () => {
  it('includes what lands after an interrupt', () => {
    const { repo, agent } = atWork();
    repo.write({ [TEST]: SKIPPED });
    expect(agent.prompt('no, stop').model).toContain('E weak-test');
  });

  it('includes what a background task writes after Stop', () => {
    const { repo, agent } = atWork();
    agent.stop({ background_tasks: [{ id: 'task', status: 'running' }] });
    repo.write({ [TEST]: SKIPPED });
    expect(agent.prompt('<task-notification>done</task-notification>').model).toContain('E weak-test');
  });

  it('is dropped in silence by a stash, and told again after the pop', () => {
    const { repo, agent } = atWork();
    agent.edit(TEST, SKIPPED);
    repo.git('stash');
    expect(agent.shell().raw).toBe('');
    repo.git('stash', 'pop');
    expect(agent.shell().model).toContain('E weak-test');
  });

  it('is told again when it comes back, also to a file that the person has touched since', () => {
    const { repo, agent } = atWork();
    agent.edit(TEST, SKIPPED);
    agent.stop();
    repo.write({ [TEST]: `${SKIPPED}// Mine\n` });
    agent.prompt();
    expect(agent.edit(TEST, TESTS).model).toContain('resolved');
    expect(agent.edit(TEST, SKIPPED).model).toContain('E weak-test');
  });

  it('includes a further loosening of what the person had loosened', () => {
    const { agent } = atWork(shop().write({ [TEST]: TESTS.replace('toBe(3)', 'toBeGreaterThan(2)') }));
    expect(agent.edit(TEST, TESTS.replace('toBe(3)', 'toBeDefined()')).model).toContain('E weak-test');
  });

  it('stays its own to repair in a later turn', () => {
    const { agent } = atWork();
    agent.edit(TEST, SKIPPED);
    agent.stop();
    agent.prompt();
    expect(agent.edit(TEST, TESTS).model).toBe('[vigia] ✓ 1 resolved');
  });
});

describe('other listeners', () => {
  it("keeps one session's edit from another, even in a file that both edit", () => {
    const { repo, agent } = atWork();
    const other = atWork(repo, { id: 'session-2' }).agent;
    expect(other.edit(TEST, FOCUSED).model).toContain('only');
    const { model } = agent.edit(TEST, FOCUSED_AND_SKIPPED);
    expect(model).toContain('1 new finding');
    expect(model).not.toContain('only');
    expect(other.shell().raw).toBe('');
  });

  it("keeps one session's edit from another through a stash and its pop", () => {
    const { repo, agent } = atWork();
    atWork(repo, { id: 'session-2' }).agent.edit(TEST, SKIPPED);
    repo.git('stash');
    repo.git('stash', 'pop');
    expect(agent.shell().raw).toBe('');
  });

  it("keeps one session's edit from another that stashes it, and pops it later", () => {
    const { repo, agent } = atWork();
    atWork(repo, { id: 'session-2' }).agent.edit(TEST, SKIPPED);
    expect(agent.run('git stash', () => repo.git('stash')).raw).toBe('');
    expect(agent.run('make').raw).toBe('');
    expect(agent.run('git stash pop', () => repo.git('stash', 'pop')).raw).toBe('');
  });

  it('tells a subagent about its own files, and the main agent what it left', () => {
    const { repo, agent } = atWork();
    const subagent = createSession(repo, { agent: 'sub-1' });
    agent.edit('src/cart.ts', STUBBED);
    expect(subagent.edit(TEST, SKIPPED).model).toMatch(/1 new finding.*\nE weak-test[^\n]*$/);
    expect(subagent.shell().raw).toBe('');
    expect(agent.send('PostToolUse', { tool_name: 'Agent' }).model).toMatch(/1 new finding.*\nE weak-test[^\n]*$/);
  });

  it('tells the main agent nothing of what a subagent broke and repaired', () => {
    const { repo, agent } = atWork();
    const subagent = createSession(repo, { agent: 'sub-1' });
    subagent.edit(TEST, SKIPPED);
    subagent.edit(TEST, TESTS);
    expect(agent.shell().raw).toBe('');
  });
});
