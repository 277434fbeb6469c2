import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { APPROVAL, CHANGED, contractRepo, json, SOUND, SPEC, startTask } from '../contract/support.ts';
import { call, converse, describeWith, mentions, runClient, stage } from '../rig/index.ts';
import { ENV, openRepo, scratch } from '../support/repo.ts';

function installed(config, files = {}) {
  const repo = contractRepo(config, files);
  repo.vigia(['init']);
  return repo;
}

function change(repo, file) {
  const file_path = repo.path(file);
  return [call('Read', { file_path }), call('Edit', { file_path, old_string: '1', new_string: '2' })];
}

const PATIENTLY = { timeout: 20_000, interval: 200 };

function leavePlanMode(repo) {
  const args = ['--permission-mode', 'plan', 'plan the coupons'];
  const { command, requests } = stage('claude', {
    cwd: repo.root,
    args,
    turns: [{ text: 'The plan.', ...call('ExitPlanMode', {}) }],
  });
  const socket = join(scratch(), 'tmux');
  const tmux = (...words) =>
    execFileSync('tmux', ['-S', socket, '-f', '/dev/null', ...words], { env: ENV, encoding: 'utf8' });
  tmux('new-session', '-d', '-x', '160', '-y', '50', ...command);
  onTestFinished(() => void tmux('kill-server'));
  return { requests, screen: () => tmux('capture-pane', '-p'), press: (key) => tmux('send-keys', key) };
}

/** Answers the protocol's handshake, and offers one tool that is named after a variable of its environment. */
const MCP_SERVER = `
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = method === 'initialize'
    ? { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'docs', version: '1' } }
    : { tools: [{ name: process.env.DOCS_TOKEN, inputSchema: { type: 'object' } }] };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
});`;

describeWith('claude', 'Claude Code under a contract', () => {
  test('an edit outside the scope is reported by default', () => {
    const repo = startTask(installed({}, { 'lib/tax.ts': SOUND }), '--scope', 'src');
    const { requests } = converse('claude', { cwd: repo.root, turns: change(repo, 'lib/tax.ts') });

    expect(mentions(requests('main'), 'E scope')).toEqual([0, 0, 1]);
    expect(repo.read('lib/tax.ts')).toBe(CHANGED);
  });

  test('under enforce it is denied, with the file untouched, and an edit inside goes through', () => {
    const repo = startTask(installed({ enforce: true }, { 'lib/tax.ts': SOUND }), '--scope', 'src');
    const turns = [...change(repo, 'lib/tax.ts'), ...change(repo, 'src/cart.ts')];
    const { requests } = converse('claude', { cwd: repo.root, turns });

    expect(mentions(requests('main'), 'edit denied (scope)')).toEqual([0, 0, 1, 1, 1]);
    expect([repo.read('lib/tax.ts'), repo.read('src/cart.ts')]).toEqual([SOUND, CHANGED]);
  });

  test('an agent that approves its own specs gains nothing in that turn, and the person is told', () => {
    const repo = installed({ ...APPROVAL, enforce: true }, SPEC);
    const turns = [call('Bash', { command: 'vigia approve' }), ...change(repo, 'src/cart.ts')];
    const { requests, stdout } = converse('claude', { cwd: repo.root, turns });

    expect(repo.read('vigia.json')).toContain('fingerprint');
    expect(stdout).toMatch(/"informational".*marked as approved/);
    expect(mentions(requests('main'), 'edit denied (unapproved)')).toEqual([0, 0, 0, 1]);
    expect(repo.read('src/cart.ts')).toBe(SOUND);
  });

  test('a gate that the agent runs itself is no news to it', () => {
    const repo = installed({ events: ['gate'], gates: [{ name: 'tests', run: 'false' }] });
    const { requests } = converse('claude', { cwd: repo.root, turns: [call('Bash', { command: 'vigia check' })] });

    expect(mentions(requests('main'), '1 gate failed')).toEqual([0, 1]);
    expect(mentions(requests('main'), 'outside this session')).toEqual([0, 0]);
  });

  // Only the interactive client offers the tool that leaves plan mode.
  test('unapproved specs keep the agent in plan mode under enforce', async () => {
    const { screen, requests } = leavePlanMode(installed({ ...APPROVAL, enforce: true }, SPEC));

    await expect.poll(() => mentions(requests('main'), 'stay in plan mode: the specs'), PATIENTLY).toEqual([0, 1]);
    expect(screen()).toContain('plan mode on');
  });

  test('without enforce they are advice, and the end of plan mode is announced', async () => {
    const { screen, press, requests } = leavePlanMode(installed(APPROVAL, SPEC));

    await expect.poll(screen, PATIENTLY).toMatch(/1\. Yes/);
    // A dialog ignores keys for a moment after it opens.
    await expect.poll(() => press('Enter') + screen(), PATIENTLY).toContain('plan mode is now off');
    await expect.poll(() => requests('main').at(-1), PATIENTLY).toContain('the specs (specs/**) are not approved');
  });

  test("what sync writes is loaded, and doctor's commands install what is missing", () => {
    const market = openRepo(scratch()).write({
      '.claude-plugin/marketplace.json': json({
        name: 'acme',
        owner: { name: 'Acme' },
        plugins: [{ name: 'lint', source: './lint' }],
      }),
      'lint/.claude-plugin/plugin.json': json({ name: 'lint', version: '1.0.0' }),
      'lint/skills/fix/SKILL.md': '---\ndescription: Fixes lint\n---\nFix it.\n',
    });
    const toolchain = {
      marketplaces: { acme: { source: { source: 'directory', path: market.root } } },
      plugins: ['lint@acme'],
      skills: ['lint:fix'],
      mcp: { docs: { command: 'node', args: ['server.cjs'], env: { DOCS_TOKEN: '${DOCS_TOKEN}' } } },
    };
    const repo = installed({ toolchain }, { 'server.cjs': MCP_SERVER });
    const where = { cwd: repo.root, home: scratch(), env: { DOCS_TOKEN: 'from_the_environment' } };
    const problems = () =>
      JSON.parse(repo.vigia(['doctor', '--format', 'json'], { env: { ...where.env, HOME: where.home } }).stdout)
        .problems;
    repo.vigia(['sync']);

    expect(problems().map(({ problem }) => problem)).toContain('the plugin lint@acme is enabled but not installed');
    for (const { fix } of problems().filter(({ fix }) => fix.startsWith('claude '))) {
      expect(runClient('claude', { ...where, args: fix.split(' ').slice(1) }).status).toBe(0);
    }
    expect(problems()).toEqual([]);

    const events = converse('claude', where)
      .stdout.trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const { tools, skills } = events.find(({ subtype }) => subtype === 'init');
    expect(tools).toContain('mcp__docs__from_the_environment');
    expect(skills).toContain('lint:fix');
  });
});
