import { execFileSync } from 'node:child_process';
import { chmodSync, chownSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { hasNewTools, NEW_TOOLS, REF_STORES } from '../support/gits.ts';
import { ENV, openRepo, scratch } from '../support/repo.ts';
import { createSession } from '../support/session.ts';
import { ADDS, atWork, DISCOUNTS, EMPTY, listed, SKIPPED, shop, skip, suite, TEST, TESTS } from '../support/shop.ts';

const OPEN = [`disabled ${TEST}`];
const RESOLVED = '[vigia] ✓ 1 resolved';

describe('a skip stays in sight', () => {
  it('when its session is resumed', () => {
    const { repo, agent } = atWork();
    agent.run('./ship.sh', () => repo.write({ [TEST]: SKIPPED }).commit());
    agent.start('resume');
    agent.prompt();
    expect(listed(repo)).toEqual(OPEN);
    expect(agent.stop().person).toContain('1 error left open');
  });

  it.each(['--assume-unchanged', '--skip-worktree'])('behind %s', (mark) => {
    const { repo, agent } = atWork();
    const hide = () => repo.write({ [TEST]: SKIPPED }).git('update-index', mark, TEST);
    expect(agent.run('./hide.sh', hide).model).toContain('E weak-test');
    expect(listed(repo)).toEqual(OPEN);
  });

  it('when an MCP tool makes it', () => {
    const { repo, agent } = atWork();
    repo.write({ [TEST]: SKIPPED });
    const call = { tool_name: 'mcp__files__write', tool_input: { path: TEST }, duration_ms: 40 };
    expect(agent.send('PostToolUse', call).model).toContain('E weak-test');
  });

  it.runIf(hasNewTools).each([['commit', '--message', 'Skip'], ['new']])('through jj %s', (...command) => {
    const repo = shop({}, scratch(), NEW_TOOLS);
    const env = { ...ENV, ...NEW_TOOLS, JJ_USER: 'Test', JJ_EMAIL: 'test@example.com' };
    const jj = (...args) => execFileSync('jj', args, { cwd: repo.root, env, stdio: 'pipe' });
    jj('git', 'init', '--colocate');
    const { agent } = atWork(repo);
    agent.edit(TEST, SKIPPED);
    agent.run('jj status', () => jj('status'));
    expect(agent.run('jj commit', () => jj(...command)).raw).toBe('');
    expect(listed(repo)).toEqual(OPEN);
    expect(agent.edit(TEST, TESTS).model).toBe(RESOLVED);
  });
});

describe.each(REF_STORES)('with refs in %s', (_name, variables) => {
  function besideUpstream(files = {}) {
    const repo = shop({}, scratch(), variables);
    repo.git('checkout', '-qb', 'upstream');
    repo.write({ [TEST]: suite(ADDS, EMPTY, skip(DISCOUNTS)), ...files }).commit('Upstream');
    repo.git('checkout', '-q', 'main');
    return atWork(repo);
  }

  it('a skip that is committed and taken to a new branch is told', () => {
    const { repo, agent } = besideUpstream();
    const work = () =>
      repo
        .write({ [TEST]: SKIPPED })
        .commit()
        .git('checkout', '-qb', 'topic');
    expect(agent.run('./ship.sh', work).model).toContain('E weak-test');
    expect(agent.run('git commit --amend', () => repo.git('commit', '--amend', '-qm', 'Other')).raw).toBe('');
    expect(listed(repo)).toEqual(OPEN);
  });

  it.each([
    [['merge', '--ff-only', 'upstream']],
    [['merge', '--no-ff', '--no-edit', 'upstream']],
    [['checkout', '-q', 'upstream']],
  ])('what git %s brings is no finding', (command) => {
    const { repo, agent } = besideUpstream();
    expect(agent.run('git …', () => repo.git(...command)).raw).toBe('');
    expect(listed(repo)).toEqual([]);
  });

  it('nor is what a cherry-pick brings that stops at a conflict', () => {
    const { repo, agent } = besideUpstream({ 'README.md': 'Theirs\n' });
    agent.run('./ship.sh', () => repo.write({ 'README.md': 'Ours\n' }).commit());
    expect(agent.run('git cherry-pick', () => expect(() => repo.git('cherry-pick', 'upstream')).toThrow()).raw).toBe(
      '',
    );
    repo.write({ 'README.md': 'Both\n' }).git('add', '--all');
    const conclude = () => repo.git('-c', 'core.editor=true', 'cherry-pick', '--continue');
    expect(agent.run('git cherry-pick --continue', conclude).raw).toBe('');
  });

  it('a stash resolves nothing', () => {
    const { repo, agent } = besideUpstream();
    agent.edit(TEST, SKIPPED);
    expect(agent.run('git stash', () => repo.git('stash')).raw).toBe('');
  });

  it.each([
    [['merge', '--ff-only', 'helper']],
    [['merge', '--no-ff', '--no-edit', 'helper']],
    [['merge', '--squash', 'helper']],
    [['cherry-pick', 'helper']],
  ])('a subagent’s skip follows it out of its worktree, through git %s', (command) => {
    const { repo, agent } = besideUpstream();
    repo.git('worktree', 'add', '-qb', 'helper', '.claude/worktrees/helper');
    const tree = openRepo(repo.path('.claude/worktrees/helper'), variables);
    const subagent = createSession(tree, { agent: 'helper' });
    expect(subagent.run('./ship.sh', () => tree.write({ [TEST]: SKIPPED }).commit('Skip')).model).toContain(
      'E weak-test',
    );
    expect(agent.send('PostToolUse', { tool_name: 'Agent' }).model).toContain(` .claude/worktrees/helper/${TEST}:5`);
    const merge = () => [repo.git('worktree', 'remove', '--force', tree.root), repo.git(...command)];
    expect(agent.run('git merge', merge).model).toContain(` ${TEST}:5`);
    expect(listed(repo)).toEqual(OPEN);
    expect(agent.stop().person).toContain('1 error left open');
  });
});

describe('when git fails', () => {
  const asRoot = it.runIf(process.getuid?.() === 0);

  asRoot('the person hears the fix once, and the change is told when git works again', () => {
    const { repo, agent } = atWork();
    chownSync(repo.root, 12345, 12345);
    const { model, person } = agent.run('./fix.sh', () => repo.write({ [TEST]: SKIPPED }));
    expect([model, person]).toEqual(['', expect.stringContaining(`safe.directory ${repo.root}`)]);
    expect(agent.run('make').raw).toBe('');
    chownSync(repo.root, 0, 0);
    expect(agent.stop().person).toContain('1 error left open');
  });

  asRoot('settings given through the environment reach it', () => {
    const repo = shop();
    chownSync(repo.root, 12345, 12345);
    const settings = { 'safe.directory': repo.root, 'credential.helper': 'store', 'core.hooksPath': '/nowhere' };
    const env = { GIT_CONFIG_COUNT: '3' };
    for (const [index, [key, value]] of Object.entries(settings).entries()) {
      Object.assign(env, { [`GIT_CONFIG_KEY_${index}`]: key, [`GIT_CONFIG_VALUE_${index}`]: value });
    }
    expect(atWork(repo, { env }).agent.edit(TEST, SKIPPED).model).toContain('E weak-test');
  });

  it('a slow filter is given up on, told to the person, and not waited for again', () => {
    const { repo, agent } = atWork(shop({ '.gitattributes': '*.md filter=slow\n' }));
    const tools = openRepo(scratch()).write({ slow: '#!/bin/sh\necho >> "$0.calls"\nsleep 11\ncat\n' });
    chmodSync(tools.path('slow'), 0o755);
    repo.git('config', 'filter.slow.clean', tools.path('slow'));
    expect(agent.run('./fix.sh', () => repo.write({ 'README.md': '# Shoe\n' })).person).toContain('too slow');
    expect(agent.run('make').raw).toBe('');
    expect(tools.read('slow.calls')).toBe('\n');
    expect(agent.edit(TEST, SKIPPED).model).toContain('E weak-test');
  });
});

it('a session’s records grow with its commits, and no faster', () => {
  const sizeAfter = (count) => {
    const { repo, agent } = atWork();
    agent.run('./ship.sh', () => {
      for (let index = 0; index < count; index++)
        repo.write({ [`notes/${index}.md`]: `${index}\n` }).commit(`Note ${index}`);
    });
    const bytes = execFileSync('sh', ['-c', 'find .git/vigia -type f -exec cat {} + | wc -c'], { cwd: repo.root });
    return Number(bytes.toString());
  };
  expect(sizeAfter(150)).toBeLessThan(11 * sizeAfter(15));
});
