import { execFileSync, spawn } from 'node:child_process';
import {
  chmodSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { createRepo, ENV, openRepo, scratch, VIGIA } from '../support/repo.ts';
import { createSession, heard } from '../support/session.ts';
import { atWork, SKIPPED, STUBBED, shop, TEST, TESTS } from '../support/shop.ts';

const editOf = (repo, file) => ({ tool_name: 'Edit', tool_input: { file_path: repo.path(file) } });
const stillWatches = (agent) => expect(agent.edit('src/next.ts', '// TODO: next\n').model).toContain('src/next.ts');

describe('input that is no event', () => {
  const payloads = [
    '',
    '{',
    'null',
    '[]',
    '7',
    '{}',
    '{"hook_event_name":"Later"}',
    '{"hook_event_name":"PostToolUse","tool_name":"Edit","tool_input":4}',
  ];

  it.each(payloads)('is met with silence: %j', (input) => {
    expect(heard(shop().vigia(['hook'], { input })).raw).toBe('');
  });

  it('and so are a missing file, an unknown client and a folder outside git', () => {
    const { repo, agent } = atWork();
    expect(agent.edited('no/such/file.ts').raw).toBe('');
    const input = agent.payload('PostToolUse', editOf(repo.write({ [TEST]: SKIPPED }), TEST));
    expect(heard(repo.vigia(['hook', '--client', 'nobody'], { input })).raw).toBe('');
    const outside = openRepo(scratch());
    expect(createSession(outside).edit('a.ts', 'const (').raw).toBe('');
    expect(readdirSync(outside.root)).toEqual(['a.ts']);
  });

  it('VIGIA_OFF=1 does nothing at all', () => {
    const repo = shop();
    expect(createSession(repo, { env: { VIGIA_OFF: '1' } }).edit(TEST, SKIPPED).raw).toBe('');
    expect(readdirSync(repo.root)).not.toContain('.vigia');
  });
});

describe('hooks at once', () => {
  const files = Array.from({ length: 16 }, (_, index) => `test/part${index}.test.ts`);

  it.each([
    ['subagents', (index) => ({ agent: `sub-${index}` })],
    ['sessions', (index) => ({ id: `session-${index}` })],
  ])('miss no finding and lose no state: sixteen %s', async (_name, identity) => {
    const repo = shop(Object.fromEntries(files.map((file) => [file, TESTS.replace('adds prices', file)])));
    const editAll = (text) =>
      Promise.all(
        files.map(async (file, index) => {
          repo.write({ [file]: text.replace('adds prices', file) });
          const input = createSession(repo, identity(index)).payload('PostToolUse', editOf(repo, file));
          return heard(await repo.vigiaAsync(['hook'], { input })).model;
        }),
      );
    expect(await editAll(SKIPPED)).toEqual(files.map((file) => expect.stringContaining(`E weak-test  ${file}`)));
    expect(await editAll(TESTS)).toEqual(files.map(() => '[vigia] ✓ 1 resolved'));
  });

  it('a hook killed at any point leaves the next one working', async () => {
    const { repo, agent } = atWork();
    for (let delay = 10; delay < 130; delay += 8) {
      repo.write({ [TEST]: SKIPPED });
      const child = spawn(process.execPath, [VIGIA, 'hook'], { env: ENV, stdio: ['pipe', 'ignore', 'ignore'] });
      const closed = new Promise((resolve) => child.on('close', resolve));
      child.stdin.on('error', () => {}).end(agent.payload('PostToolUse', { tool_name: 'Bash' }));
      await setTimeout(delay);
      child.kill('SIGKILL');
      await closed;
      expect(agent.shell().model).not.toContain('resolved');
      expect(agent.edit(TEST, TESTS).model).toBe('[vigia] ✓ 1 resolved');
    }
  });
});

describe('state', () => {
  const stateOf = (repo) => JSON.parse(JSON.parse(repo.read('.vigia/state.json')));
  const rewrite = (repo, fields) =>
    repo.write({ '.vigia/state.json': JSON.stringify(JSON.stringify({ ...stateOf(repo), ...fields })) });
  const cacheFiles = (repo) => readdirSync(repo.path('.git/vigia/cache')).map((name) => `.git/vigia/cache/${name}`);

  it.each([
    ['deleted', (repo) => rmSync(repo.path('.vigia'), { recursive: true })],
    ['cut short', (repo) => repo.write({ '.vigia/state.json': repo.read('.vigia/state.json').slice(0, 99) })],
    ['from another version', (repo) => rewrite(repo, { version: '99.0.0' })],
    ['of the wrong shape', (repo) => rewrite(repo, { sessions: [{ id: 'session-1', files: 3 }] })],
    ['a folder', (repo) => repo.write({ '.vigia/state.json': null }).write({ '.vigia/state.json/x': '' })],
    ['a pipe', (repo) => execFileSync('mkfifo', [repo.write({ '.vigia/state.json': null }).path('.vigia/state.json')])],
  ])('that is %s repeats a finding, once', (_name, damage) => {
    const { repo, agent } = atWork();
    agent.edit(TEST, SKIPPED);
    damage(repo);
    expect(agent.shell().model).toContain('E weak-test');
    expect(agent.shell().raw).toBe('');
  });

  it.each([
    ['emptied', () => ''],
    ['altered', (text) => text.replace('it(', 'it.skip(')],
  ])('with its cache %s hides nothing', (_name, damage) => {
    const { repo, agent } = atWork();
    agent.edit(TEST, `${TESTS}\n`);
    for (const file of cacheFiles(repo)) repo.write({ [file]: damage(repo.read(file)) });
    expect(agent.edit(TEST, SKIPPED).model).toContain('E weak-test');
  });

  it('with its cache lost does not call a committed finding resolved', () => {
    const { repo, agent } = atWork();
    repo.write({ [TEST]: SKIPPED }).commit();
    agent.shell();
    rmSync(repo.path('.git/vigia'), { recursive: true });
    expect(agent.edited(TEST).raw).toBe('');
  });

  it.each([
    ['.vigia', symlinkSync, ''],
    ['.git/vigia', symlinkSync, ''],
    ['.vigia/state.json', symlinkSync, 'precious'],
    ['.vigia/log', symlinkSync, 'precious'],
    ['.vigia/log', linkSync, 'precious'],
    ['.vigia/.gitignore', symlinkSync, 'precious'],
  ])('is never written through a link at %s', (place, link, target) => {
    const repo = shop();
    const elsewhere = openRepo(scratch()).write({ precious: 'mine' });
    mkdirSync(join(repo.path(place), '..'), { recursive: true });
    link(elsewhere.path(target), repo.path(place));
    stillWatches(atWork(repo).agent);
    expect([readdirSync(elsewhere.root), elsewhere.read('precious')]).toEqual([['precious'], 'mine']);
  });

  it('that cannot be written costs no finding', () => {
    const repo = shop().write({ [TEST]: SKIPPED });
    const input = createSession(repo).payload('PostToolUse', editOf(repo, TEST));
    // Permissions do not bind root, but a file size limit does.
    const command = `trap '' XFSZ; ulimit -f 0; "$0" "$1" hook`;
    expect(execFileSync('sh', ['-c', command, process.execPath, VIGIA], { input, env: ENV }).toString()).toContain(
      'E weak-test',
    );
  });

  it('stays out of git and bounds its log', () => {
    const { repo, agent } = atWork();
    writeFileSync(repo.path('.vigia/log'), '{"at":1,"event":"shell","ms":30}\n'.repeat(40_000));
    agent.shell();
    expect(repo.git('status', '--porcelain')).toBe('');
    expect(readdirSync(repo.path('.vigia')).sort()).toEqual(['.gitignore', 'log', 'state.json']);
    expect(statSync(repo.path('.vigia/log')).size).toBeLessThan(600_000);
  });
});

describe('git', () => {
  it('is not needed for a warm edit, and its absence is logged and resolves nothing', () => {
    const { repo, agent } = atWork();
    agent.edit(TEST, `${TESTS}\n`);
    const withoutGit = createSession(repo, { env: { PATH: scratch() } });
    expect(withoutGit.edit(TEST, SKIPPED).model).toContain('E weak-test');
    expect(withoutGit.shell()).toMatchObject({ model: '', person: expect.stringContaining('git is not installed') });
    expect(repo.read('.vigia/log')).toContain('git is not installed');
    stillWatches(agent);
  });

  it('may hold its index lock, and the index is never touched', () => {
    const { repo, agent } = atWork();
    repo.write({ 'src/cart.ts': repo.read('src/cart.ts') });
    const index = readFileSync(repo.path('.git/index'));
    agent.shell();
    repo.write({ '.git/index.lock': '', [TEST]: SKIPPED });
    expect(agent.shell().model).toContain('E weak-test');
    expect(readFileSync(repo.path('.git/index'))).toEqual(index);
  });

  it("runs no program that the repository's configuration names", () => {
    const repo = shop({ 'monitor.sh': '#!/bin/sh\ntouch ran\n' });
    chmodSync(repo.path('monitor.sh'), 0o755);
    repo.git('config', 'core.fsmonitor', './monitor.sh');
    stillWatches(atWork(repo).agent);
    expect(readdirSync(repo.root)).not.toContain('ran');
  });

  it('may have no commit yet', () => {
    const { repo, agent } = atWork(createRepo());
    expect(agent.edit('src/cart.ts', STUBBED).model).toContain('W stub-prod');
    repo.commit();
    expect(agent.shell().raw).toBe('');
    expect(agent.edit('src/cart.ts', 'export {};\n').model).toContain('resolved');
  });

  it.each([
    ['worktree', (repo, path) => repo.git('worktree', 'add', path)],
    ['shallow clone', (repo, path) => repo.commit().git('clone', '--depth=1', `file://${repo.root}`, path)],
    ['submodule', (repo, path) => repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', shop().root, path)],
  ])('may be a %s inside the folder that the session began in', (_name, create) => {
    const { repo, agent } = atWork();
    create(repo, 'inner');
    expect(agent.shell().raw).toBe('');
    expect(agent.edit(`inner/${TEST}`, SKIPPED).model).toContain(`E weak-test  ${TEST}`);
    expect(openRepo(repo.path('inner')).git('status', '--porcelain')).toBe(`M ${TEST}`);
  });
});
