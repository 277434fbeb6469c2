import { symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { version } from '../package.json';
import { createRepo, openRepo, scratch } from './support/repo.ts';
import { atWork, SKIPPED, STUBBED, shop, TEST, TESTS } from './support/shop.ts';

const json = (repo, ...args) => JSON.parse(repo.vigia([...args, '--format', 'json']).stdout);

describe('the command line', () => {
  const anywhere = openRepo(scratch());

  it('gives its version, and help on every command that it lists', () => {
    expect(anywhere.vigia(['--version']).stdout).toBe(`${version}\n`);
    const names = anywhere.vigia(['--help']).stdout.match(/(?<=^ {2})\w+/gm);
    expect(names).toEqual(expect.arrayContaining(['hook', 'init', 'list']));
    for (const name of names) expect(anywhere.vigia([name, '--help']).stdout).toContain(`vigia ${name}`);
  });

  it.each([
    [['lst'], "unknown command 'lst'; did you mean 'list'?"],
    [['list', '--frmat'], "Unknown option '--frmat'"],
    [['list', '--format', 'xml'], "--format takes text, json, not 'xml'"],
    [['replay', '--last', 'ten'], "--last takes a number of commits, not 'ten'"],
    [['check', 'main'], "unexpected argument 'main'; a revision goes after --base"],
    [['stats', 'now'], "unexpected argument 'now'"],
    [['list'], 'not inside a git repository'],
  ])('answers %j with one message and exit code 2', (args, message) => {
    expect(anywhere.vigia(args)).toMatchObject({ status: 2, stdout: '', stderr: `vigia: ${message}\n` });
  });
});

describe('list', () => {
  it('shows every finding, errors first, and exits 0', () => {
    const { status, stdout } = shop()
      .write({ [TEST]: SKIPPED, 'src/cart.ts': STUBBED })
      .vigia(['list']);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^E weak-test {2}test\/cart\.test\.ts:5 — .*\nW stub-prod {2}src\/cart\.ts:8 — .*\n$/);
  });

  it('takes paths, relative to the working folder', () => {
    const repo = shop().write({ [TEST]: SKIPPED, 'src/cart.ts': STUBBED });
    expect(repo.vigia(['list', '.'], { cwd: repo.path('src') }).stdout).toMatch(/^W stub-prod[^\n]*\n$/);
    expect(repo.vigia(['list', 'README.md']).stdout).toBe('No open findings.\n');
  });

  it('runs the default rules where vigia.json is unusable, as the hook does', () => {
    const { status, stdout, stderr } = shop()
      .write({ [TEST]: SKIPPED, 'vigia.json': '{"rulez": {}}' })
      .vigia(['list']);
    expect([status, stdout, stderr]).toEqual([
      0,
      expect.stringContaining('E weak-test'),
      expect.stringContaining('rulez'),
    ]);
  });

  it('changes nothing that the hook will say', () => {
    const { repo, agent } = atWork();
    repo.write({ [TEST]: SKIPPED }).commit();
    expect(json(repo, 'list').findings).toHaveLength(1);
    expect(agent.shell().model).toContain('E weak-test');
  });
});

describe('replay', () => {
  it('judges each commit against its parent, and leaves the tree alone', () => {
    const repo = shop()
      .write({ [TEST]: SKIPPED })
      .commit('Skip')
      .write({ [TEST]: TESTS })
      .commit('Restore');
    repo.write({ 'src/cart.ts': STUBBED });
    const { stdout } = repo.vigia(['replay']);
    expect(stdout).toMatch(/^\w{9} Skip\n {2}E weak-test .*\n\n3 commits: 2 without findings, 1 with errors/);
    expect(json(repo, 'replay', '--last', '1').commits).toMatchObject([{ subject: 'Restore', findings: [] }]);
    expect(repo.git('status', '--porcelain', '--ignored')).toBe('M src/cart.ts');
  });

  it('does not read a link as a file', () => {
    const repo = shop();
    symlinkSync('../src/cart.ts', repo.path('test/link.js'));
    expect(json(repo.commit(), 'replay', '--last', '1').commits).toMatchObject([{ findings: [], unchecked: [] }]);
  });

  it('has nothing to say before the first commit', () => {
    expect(json(createRepo(), 'replay').commits).toEqual([]);
  });
});

describe('stats', () => {
  it('counts what was told, fixed and spent', () => {
    const { repo, agent } = atWork();
    const replies = [agent.edit(TEST, SKIPPED), agent.edit('src/cart.ts', STUBBED), agent.edit(TEST, TESTS)];
    const characters = replies.map(({ model }) => model).join('').length;
    expect(json(repo, 'stats')).toMatchObject({ events: 5, told: 2, fixed: 1, timeouts: 0, characters });
  });

  it('gives percentiles, passing over damaged lines', () => {
    const lines = Array.from({ length: 100 }, (_, index) => JSON.stringify({ at: 1, event: 'shell', ms: 100 - index }));
    const repo = shop().write({ '.vigia/log': `${lines.join('\n')}\n{"at":\nnull\n` });
    expect(json(repo, 'stats')).toMatchObject({ events: 100, p50: 50, p95: 95 });
    expect(repo.vigia(['stats']).stdout).toMatch(/shell +100 +50 ms +95 ms/);
  });
});
