import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ENV, openRepo, scratch, VIGIA } from '../support/repo.ts';
import { aWhile, createSession } from '../support/session.ts';
import { atWork, listed, SKIPPED, STUBBED, shop, TEST } from '../support/shop.ts';

const skipSecond = (text) => text.replace("it('is zero", "it.skip('is zero");
const ONLY_THE_SECOND = /^\[vigia\] 1 new finding.*\nE weak-test .*is zero when empty[^\n]*$/;

/** The person's skip is in the file, and the agent adds one of its own through the shell. */
function expectOnlyItsOwn(agent, repo, file = TEST) {
  expect(agent.shell('make').raw).toBe('');
  repo.write({ [file]: skipSecond(repo.read(file)) });
  expect(agent.shell('make').model).toMatch(ONLY_THE_SECOND);
}

function manyFiles(count, textOf) {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [`lib/f${index}.ts`, textOf(index)]));
}

describe('work that was there before the turn stays the person’s', () => {
  it.each([
    ['git clean', (repo) => repo.git('clean', '-fdX')],
    ['losing the cache', (repo) => rmSync(repo.path('.git/vigia/cache'), { recursive: true, force: true })],
  ])('after %s', (_name, lose) => {
    const { repo, agent } = atWork(shop().write({ [TEST]: SKIPPED }));
    lose(repo);
    expectOnlyItsOwn(agent, repo);
  });

  it('with five sessions and 100 dirty files', () => {
    const repo = shop().write({ [TEST]: SKIPPED, ...manyFiles(100, (index) => `// TODO: step ${index}\n`) });
    const [first] = [1, 2, 3, 4, 5].map((id) => atWork(repo, { id: `session-${id}` }).agent);
    expectOnlyItsOwn(first, repo);
  });

  it('past 4,000 dirty files', () => {
    const repo = shop().write({ ...manyFiles(4100, () => 'export {};\n'), 'src/cart.ts': STUBBED });
    const { agent } = atWork(repo);
    atWork(repo, { id: 'session-2' });
    expect(agent.edit('src/cart.ts', `${STUBBED}// FIXME: round it\n`).model).toMatch(/1 new finding.*\n.*round it/);
  });

  it.each(['--skip-worktree', '--assume-unchanged'])('in a file marked %s', (mark) => {
    const repo = shop();
    repo.git('update-index', mark, TEST);
    expectOnlyItsOwn(atWork(repo.write({ [TEST]: SKIPPED })).agent, repo);
    expect(listed(repo)).toHaveLength(2);
  });

  it('when the client runs in a folder above the repository', () => {
    const above = openRepo(scratch());
    mkdirSync(above.path('apps/shop'), { recursive: true });
    const repo = shop({}, above.path('apps/shop')).write({ [TEST]: SKIPPED });
    const { agent } = atWork(above);
    expectOnlyItsOwn(agent, repo);
    expect(agent.stop().person).toContain(`in apps/shop/: 1 error left open`);
    expect(readdirSync(above.root)).toEqual(['apps']);
  });

  it('in a submodule', () => {
    const repo = shop();
    repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', shop().root, 'inner');
    const { agent } = atWork(repo.commit().write({ [`inner/${TEST}`]: SKIPPED }));
    expectOnlyItsOwn(agent, repo, `inner/${TEST}`);
    expect(agent.stop().person).toContain('1 error left open');
  });

  it('when its copy has been lost, and the person hears that', () => {
    const { repo, agent } = atWork(shop().write({ [TEST]: SKIPPED }));
    const folder = repo.path('.git/vigia/sessions');
    for (const name of readdirSync(folder).filter((each) => each.endsWith('.texts'))) rmSync(join(folder, name));
    repo.write({ [TEST]: skipSecond(SKIPPED) });
    expect(agent.shell('make').raw).toBe('');
    expect(agent.stop().person).toContain('could not be checked');
  });

  it('after an upgrade in mid-turn', () => {
    const repo = shop().write({ [TEST]: SKIPPED });
    const earlier = { version: '0.1.0', sessions: [{ id: 'session-1', idle: false, files: [] }], claims: [] };
    repo.git('status');
    repo.write({ '.vigia/.gitignore': '*\n', '.vigia/state.json': JSON.stringify(JSON.stringify(earlier)) });
    expectOnlyItsOwn(createSession(repo), repo);
  });

  it('on a disk that is full, and the person hears that at the start', () => {
    const repo = shop().write({ [TEST]: SKIPPED });
    const send = (name, fields) => {
      const input = createSession(repo).payload(name, fields);
      const command = `trap '' XFSZ; ulimit -f 0; "$0" "$1" hook`;
      return execFileSync('sh', ['-c', command, process.execPath, VIGIA], { input, env: ENV }).toString();
    };
    expect(send('SessionStart', { source: 'startup' })).toContain('cannot be written');
    expect(send('UserPromptSubmit', { prompt: 'go on' })).not.toContain('additionalContext');
    expect(send('PostToolUse', { tool_name: 'Bash', tool_input: { command: 'make' } })).toBe('');
    repo.write({ [TEST]: skipSecond(SKIPPED) });
    const edit = {
      tool_name: 'Edit',
      tool_input: { file_path: repo.path(TEST) },
      tool_response: { originalFile: SKIPPED },
    };
    expect(JSON.parse(send('PostToolUse', edit)).hookSpecificOutput.additionalContext).toMatch(ONLY_THE_SECOND);
  });

  it('without its credentials being stored', () => {
    const theirs = `const password = 'correct horse battery';\n${SKIPPED}`;
    const { repo, agent } = atWork(shop({ 'app.yml': 'password: hunter2hunter2\n' }).write({ [TEST]: theirs }));
    agent.edit('app.yml', 'password: hunter2hunter2\nport: 80\n');
    expectOnlyItsOwn(agent, repo);
    const grep = `grep -rlE 'correct horse|hunter2' .git/vigia .vigia || true`;
    expect(execFileSync('sh', ['-c', grep], { cwd: repo.root, encoding: 'utf8' })).toBe('');
  });
});

describe('what the person edits in mid-turn', () => {
  async function afterTheirSkip() {
    const { repo, agent } = atWork();
    repo.write({ [TEST]: SKIPPED });
    await aWhile();
    return { repo, agent };
  }

  it('is not put down to a command that began later, nor told at Stop, but is listed', async () => {
    const { repo, agent } = await afterTheirSkip();
    expect([agent.run('make').raw, agent.stop().raw, agent.prompt().raw]).toEqual(['', '', '']);
    expect(listed(repo)).toEqual([`disabled ${TEST}`]);
  });

  it('is not put down to a command that only reads, nor to the next, whatever the client', async () => {
    const { repo, agent } = await afterTheirSkip();
    expect(agent.shell('git status && cat README.md | head -3').raw).toBe('');
    expectOnlyItsOwn(agent, repo);
  });

  it('is not put down to an edit of the same file', async () => {
    const { agent } = await afterTheirSkip();
    expect(agent.change(TEST, skipSecond).model).toMatch(ONLY_THE_SECOND);
  });

  it('is not put down to the agent after a Stop or an interrupt', async () => {
    const stopped = await afterTheirSkip();
    expect([stopped.agent.stop().raw, stopped.agent.prompt().raw]).toEqual(['', '']);
    const interrupted = await afterTheirSkip();
    expect([interrupted.agent.run('ls').raw, interrupted.agent.prompt('wait').raw]).toEqual(['', '']);
  });

  it('cannot be told from the work of something in the background', async () => {
    const { repo, agent } = atWork();
    agent.run('npm run fix', undefined, { run_in_background: true });
    repo.write({ [TEST]: SKIPPED });
    await aWhile();
    expect(agent.run('make').model).toContain('E weak-test');
  });
});

describe('between agents', () => {
  it('a session does not hear what another’s command wrote', () => {
    const { repo, agent } = atWork();
    const [reader, builder] = ['reader', 'builder'].map((id) => atWork(repo, { id }).agent);
    repo.write({ [TEST]: SKIPPED });
    expect(reader.shell('ls').raw).toBe('');
    expect(agent.shell('./fix.sh').model).toContain('E weak-test');
    expect([builder.shell('make').raw, reader.stop().raw, builder.stop().raw]).toEqual(['', '', '']);
  });

  it('a subagent answers for its long command, though another saw the change first', async () => {
    const { repo } = atWork();
    const [slow, quick] = ['slow', 'quick'].map((agent) => createSession(repo, { agent }));
    const began = Date.now();
    repo.write({ [TEST]: SKIPPED });
    await aWhile();
    expect(quick.run('make').raw).toBe('');
    const call = { tool_name: 'Bash', tool_input: { command: './fix.sh' }, duration_ms: Date.now() - began };
    expect(slow.send('PostToolUse', call).model).toContain('E weak-test');
  });
});

describe('a command that may write', () => {
  it.each([
    'cat a > test/cart.test.ts',
    'sed -i s/a/b/ test/cart.test.ts',
    "sed -n '1w out' a",
    'ls\nrm a',
    'echo "$(./fix.sh)"',
    'ls # a\n./fix.sh',
    'find . -exec ./fix.sh {} +',
    'cat a | tee b',
    'git -C . stash pop',
    'sort -o a a',
    './cat',
    'cat <<EOF >a\nb\nEOF',
  ])('answers for its changes: %j', (command) => {
    const { repo, agent } = atWork();
    expect(agent.run(command, () => repo.write({ [TEST]: SKIPPED })).model).toContain('E weak-test');
  });
});
