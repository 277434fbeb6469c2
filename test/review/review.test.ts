import { basename } from 'node:path';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { openRepo, scratch } from '../support/repo.ts';
import { createSession } from '../support/session.ts';
import { atWork, CART, SKIPPED, STUBBED, shop, TEST } from '../support/shop.ts';
import { eventfulSession, MARKUP, markedUpSession, RETUNED, review, reviewData, runTests } from './support.ts';

describe('the review of a session', () => {
  const { repo } = eventfulSession();
  const data = reviewData(repo);

  it('ranks the files, with reasons', () => {
    expect(data.files.map(({ path, reasons }) => [path, ...reasons])).toEqual([
      ['src/coupon.ts', '1 warning'],
      [TEST, '1 check changed', 'edited to turn a run green'],
      ['src/cart.ts', 'the largest change to code'],
      ['README.md'],
    ]);
  });

  it('has what is open, what was fixed, and old beside new', () => {
    expect(data.findings).toMatchObject([{ rule: 'stub-prod', file: 'src/coupon.ts' }]);
    expect(data.fixed).toMatchObject([{ kind: 'disabled', file: TEST, turn: 1 }]);
    expect(data.review).toMatchObject([
      {
        file: TEST,
        sides: { before: expect.stringContaining('toBe(90)'), after: expect.stringContaining('toBe(80)') },
      },
    ]);
  });

  it('counts the runs, and names the code that changed after the last', () => {
    expect(data.runs).toMatchObject({ passed: 1, failed: 1, changedSince: ['src/coupon.ts'] });
    expect(data.runs.last).toMatchObject({ verdict: 'passed', turn: 2, afterOnlyTests: [TEST] });
  });

  it('gives each turn its own words', () => {
    expect(data.turns.map(({ prompt }) => prompt)).toEqual([
      'make the tests pass',
      'Double the discount',
      'Start on coupons',
    ]);
    expect(data.turns[1].reply).toBe('The discount is doubled.');
  });

  it('prints one screen', () => {
    const text = review(repo);
    expect(text).toContain('3 turns, 4 files changed (+6 −2). 1 warning.');
    expect(text).toMatch(/- .*toBe\(90\).*\n +\+ .*toBe\(80\)/);
    expect(text).toContain('The last run passed, in turn 2. 1 file changed after it.');
  });

  it.each(['text', 'json', 'markdown', 'html'])("shows an agent's shell no prompt in %s", (format) => {
    const { stdout } = repo.vigia(['review', '--format', format], { env: { CLAUDECODE: '1' } });
    expect(stdout).toContain('src/coupon.ts');
    expect(stdout).not.toMatch(/Double the discount|is doubled/);
  });

  it('keeps prompts and commands out of a pull request', () => {
    expect(review(repo, '--format=markdown')).not.toMatch(/Double the discount|npx vitest/);
  });
});

describe('runs', () => {
  it.each([
    ['code changed too', (agent) => agent.edit('src/cart.ts', STUBBED), 'npx vitest run'],
    ['another command passed', () => {}, 'npx vitest run other'],
  ])('are not put down to a test edit where %s', (_, step, command) => {
    const { repo, agent } = atWork();
    runTests(agent, 'takes a tenth off');
    agent.edit(TEST, RETUNED);
    step(agent);
    runTests(agent, undefined, command);
    expect(reviewData(repo).runs.last).toEqual(expect.not.objectContaining({ afterOnlyTests: expect.anything() }));
  });

  it('are out of date after an edit that no hook saw', () => {
    const { repo, agent } = atWork();
    runTests(agent);
    agent.stop();
    expect(reviewData(repo).runs.changedSince).toEqual([]);
    repo.write({ 'src/cart.ts': STUBBED });
    expect(reviewData(repo).runs.changedSince).toEqual(['src/cart.ts']);
  });
});

describe('what is reviewed', () => {
  it('is the latest session, or the one named', () => {
    const { repo } = atWork(shop(), { id: 'first-session' });
    createSession(repo, { id: 'second-session' }).prompt();
    expect(reviewData(repo).session.id).toBe('second-session');
    expect(reviewData(repo, '--session', 'first').session.id).toBe('first-session');
  });

  it("includes the agent's commits, and a subagent's work tree", () => {
    const { repo, agent } = atWork();
    const tree = openRepo(scratch());
    repo.git('worktree', 'add', '--quiet', '--detach', tree.root);
    agent.edit('src/cart.ts', STUBBED);
    repo.commit();
    agent.shell('git commit -am Work');
    createSession(tree, { agent: 'helper' }).edit(TEST, SKIPPED);
    expect(reviewData(repo).findings.map(({ file }) => file)).toEqual([
      `../${basename(tree.root)}/${TEST}`,
      'src/cart.ts',
    ]);
  });

  it('is a branch with --base, where no session is needed', () => {
    const repo = shop();
    repo.git('switch', '--quiet', '--create', 'topic');
    repo.write({ [TEST]: SKIPPED, 'logo.png': '\0\x01' }).commit();
    expect(reviewData(repo, '--base', 'main')).toMatchObject({
      verdict: 'block',
      session: null,
      runs: null,
      files: [
        { path: TEST, reasons: ['1 error'] },
        { path: 'logo.png', status: 'added' },
      ],
    });
  });

  it.each([
    [[], 'no session has been seen here'],
    [['--session', 'x'], "no session starts with 'x'"],
    [['--session', 'x', '--base', 'main'], 'not both'],
    [['--format', 'pdf'], '--format takes'],
  ])('is refused for %j', (args, message) => {
    expect(shop().vigia(['review', ...args])).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });
});

describe('text from the repository', () => {
  const repo = markedUpSession();

  it('is only ever code in Markdown', () => {
    const tokens = new MarkdownIt({ html: true, linkify: true }).parse(review(repo, '--format=markdown'), {});
    const all = tokens.flatMap((token) => token.children ?? token);
    const isCode = ({ type }) => type === 'code_inline' || type === 'fence';
    expect(all.filter((token) => isCode(token) && token.content.includes(MARKUP)).length).toBeGreaterThan(2);
    expect(
      all.filter((token) => !isCode(token) && /^(html|link|image)|someone|img/.test(token.type + token.content)),
    ).toEqual([]);
  });

  it('controls no terminal', () => {
    expect([...review(repo)].filter((character) => '\x1b\u202e'.includes(character))).toEqual([]);
  });

  it('shows no credential', () => {
    const { repo, agent } = atWork();
    const token = `ghp_${'aB3dE5gH7jK9mN1pQ2sT4vW6yZ8cF0iL3oR5'}`;
    agent.edit('src/cart.ts', `${CART.replace('0.9', '0.8')}export const token = '${token}';\n`);
    agent.edit(TEST, RETUNED.replace('toBe(80)', `toBe('${token}')`));
    const page = review(repo, '--format=html');
    expect(page).toContain('export const token');
    expect(page + review(repo, '--format=json')).not.toContain(token.slice(8));
  });
});
