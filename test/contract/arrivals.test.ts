import { describe, expect, it } from 'vitest';
import { atWork, CART, SKIPPED, shop, TEST } from '../support/shop.ts';

const RULE_OFF = { 'vigia.json': '{ "rules": { "weak-test": "off" } }' };

function withUpstream(files, repo = shop()) {
  repo.git('checkout', '-qb', 'upstream');
  repo.write(files).commit('Upstream').git('checkout', '-q', 'main');
  return repo;
}

describe("what is not the agent's doing", () => {
  it('a looser vigia.json that a pull brings is no finding, and waits for the next prompt', () => {
    const { repo, agent } = atWork(withUpstream(RULE_OFF));
    repo.git('pull', '--ff-only', '.', 'upstream');
    expect(agent.shell().raw).toBe('');
    expect(agent.edit(TEST, SKIPPED).model).toContain('E weak-test');
  });

  it('a commit from another terminal is news even after a shell command, unless that could have made it', () => {
    const { repo, agent } = atWork(shop({ 'vigia.json': '{ "events": ["commit"] }' }));
    repo.commit('Outside');
    expect(agent.shell('tsc').model).toContain('commit "Outside"');
    repo.commit('Inside');
    expect(agent.shell('git commit -m Inside').raw).toBe('');
  });

  it('what is pulled during a task is no part of it, but its own commits are', () => {
    const repo = withUpstream({ [TEST]: SKIPPED });
    repo.vigia(['task', 'start', '--kind=feature', '--goal=Coupons', '--scope=src']);
    repo.write({ 'README.md': 'Stray\n', 'src/cart.ts': `${CART}export const coupons = [];\n` }).commit();
    repo.git('pull', '--rebase', '.', 'upstream');
    expect(repo.vigia(['task', 'done']).stdout.match(/^E .*/gm)).toEqual([expect.stringMatching(/^E scope +README/)]);
  });

  it('what a merge brings does not block the commit that concludes it', () => {
    const repo = withUpstream({ [TEST]: SKIPPED });
    repo.git('merge', '--no-ff', '--no-commit', 'upstream');
    expect(repo.vigia(['check', '--staged']).status).toBe(0);
  });
});

describe("what is the agent's", () => {
  it('a loosening just before an interrupt is told to the person', () => {
    const { repo, agent } = atWork();
    repo.write(RULE_OFF);
    expect(agent.prompt('stop that')).toMatchObject({
      model: '',
      person: expect.stringContaining('weak-test turned off'),
    });
  });

  it('what a task merges from a branch of its own', () => {
    const repo = shop();
    repo.vigia(['task', 'start', '--kind=feature', '--goal=Coupons']);
    repo.git('checkout', '-qb', 'agent/part');
    repo
      .write({ [TEST]: SKIPPED })
      .commit()
      .git('checkout', '-q', 'main');
    repo.git('merge', 'agent/part');
    expect(repo.vigia(['task', 'done']).stdout).toContain('E weak-test');
  });

  it('a reset that takes vigia.json away', () => {
    const { repo, agent } = atWork(shop().write({ 'vigia.json': '{ "enforce": true }' }).commit());
    repo.git('reset', '--hard', 'HEAD^');
    expect(agent.shell().model).toContain('guard-off');
  });

  it('ending an enforced task is told to the person', () => {
    const repo = shop({ 'vigia.json': '{ "enforce": true }' });
    repo.vigia(['task', 'start', '--kind=feature', '--goal=Coupons', '--scope=src']);
    const { agent } = atWork(repo);
    repo.vigia(['task', 'done']);
    expect(agent.shell()).toMatchObject({ model: '', person: expect.stringContaining('ended the task') });
  });

  it('an edit outside the scope, even of a file that the person had changed', () => {
    const repo = shop().write({ 'README.md': 'Mine\n' });
    repo.vigia(['task', 'start', '--kind=feature', '--goal=Coupons', '--scope=src']);
    const { agent } = atWork(repo);
    expect(agent.edit('README.md', 'Mine\n').raw).toBe('');
    expect(agent.edit('README.md', 'Not yours\n').model).toContain('E scope');
  });
});
