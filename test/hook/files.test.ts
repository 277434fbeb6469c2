import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { ENV, openRepo, scratch, VIGIA } from '../support/repo.ts';
import { createSession } from '../support/session.ts';
import { ADDS, atWork, EMPTY, SKIPPED, STUBBED, shop, suite, TEST, TESTS } from '../support/shop.ts';

describe('files as people save them', () => {
  const forms = {
    CRLF: (text) => text.replaceAll('\n', '\r\n'),
    CR: (text) => text.replaceAll('\n', '\r'),
    'a BOM': (text) => `\uFEFF${text}`,
    tabs: (text) => text.replaceAll('  ', '\t'),
    'Latin-1': (text) => Buffer.from(text.replace('\n', ' // café\n'), 'latin1'),
    'no last line break': (text) => text.trimEnd(),
  };

  it.each(Object.entries(forms))('read the same with %s', (_name, save) => {
    const clean = atWork().agent.edit(TEST, SKIPPED).model;
    const { agent } = atWork();
    expect(agent.edit(TEST, save(TESTS)).raw).toBe('');
    expect(agent.edit(TEST, save(SKIPPED)).model).toBe(clean);
    expect(atWork(shop({ [TEST]: save(TESTS) })).agent.edit(TEST, save(SKIPPED)).model).toBe(clean);
  });

  it('read the same under autocrlf', () => {
    const repo = shop();
    repo.git('config', 'core.autocrlf', 'true');
    repo.write({ [TEST]: null }).git('checkout', '.');
    const { agent } = atWork(repo);
    repo.write({ [TEST]: repo.read(TEST).replace('it(', 'it.skip(') });
    expect(agent.shell().model).toContain(`${TEST}:5`);
  });

  it.each([
    'my tests/a b.test.ts',
    'tést/ñ.test.ts',
    'app/[id]/(x)*.test.ts',
    '-rf.test.ts',
    ':a.test.ts',
    '"$(x)".test.ts',
  ])('may be called %s', (file) => {
    const { repo, agent } = atWork(shop({ [file]: TESTS }));
    expect(agent.edit(file, SKIPPED).model).toContain(`${file}:5`);
    expect(agent.edit(file.replace('.test', ''), STUBBED).model).toContain('1 new finding');
    repo.write({ [file]: TESTS });
    expect(agent.shell().model).toContain('resolved');
  });

  it('may be reached through a linked folder, or by a relative path', () => {
    const { repo, agent } = atWork();
    const link = `${scratch()}/link`;
    symlinkSync(repo.root, link);
    expect(createSession(openRepo(link)).edit(TEST, SKIPPED).model).toContain(` ${TEST}:5`);
    repo.write({ [TEST]: TESTS });
    const fields = { cwd: repo.path('src'), tool_name: 'Write', tool_input: { file_path: `../${TEST}` } };
    expect(agent.send('PostToolUse', fields).model).toContain('resolved');
  });

  it('do no harm when named by a Windows path', () => {
    const fields = { cwd: 'C:\\work\\shop', tool_name: 'Edit', tool_input: { file_path: 'C:\\work\\shop\\a.test.ts' } };
    expect(atWork().agent.send('PostToolUse', fields).raw).toBe('');
  });
});

describe('files that are left alone', () => {
  it.each([
    ['ignored', 'dist/a.ts', STUBBED],
    ['vendored', 'vendor/a.ts', STUBBED],
    ['minified', 'src/a.min.js', 'const ('],
    ['binary', 'src/video.ts', Buffer.from([0x47, 0, 0, 0xff])],
    ['generated in the baseline', 'src/generated.ts', STUBBED],
  ])('%s', (_name, file, content) => {
    const { agent } = atWork(shop({ '.gitignore': 'dist\n', 'src/generated.ts': '// @generated\n' }));
    expect([agent.edit(file, content).raw, agent.shell().raw, agent.stop().raw]).toEqual(['', '', '']);
  });

  it('not one that the agent marks as generated', () => {
    expect(atWork().agent.edit(TEST, `// @generated\n${SKIPPED}`).model).toContain('E weak-test');
  });

  it('pipes and links', () => {
    const { repo, agent } = atWork();
    execFileSync('mkfifo', [repo.path('src/pipe.ts')]);
    symlinkSync(openRepo(scratch()).write({ secret: '// TODO: secret\n' }).path('secret'), repo.path('src/link.ts'));
    expect([agent.edited('src/pipe.ts').raw, agent.edited('src/link.ts').raw, agent.stop().raw]).toEqual(['', '', '']);
  });
});

describe('files past a limit', () => {
  const nested = (open, inner, close, depth) => `x = ${open.repeat(depth)}${inner}${close.repeat(depth)};`;

  it.each([
    ['a.ts', 'larger than 2 MB', 'f();\n'.repeat(500_000)],
    ['a.ts', 'nesting', nested('[', '1', ']', 10_000)],
    ['a.ts', 'nesting', nested('f(() => {', '', '})', 2000)],
    ['a.ts', 'nesting', `let x: ${'A<'.repeat(10_000)}B${'>'.repeat(10_000)};`],
    ['a.tsx', 'nesting', nested('<a>', '', '</a>', 10_000)],
    ['a.js', 'nesting', nested('`${', '1', '}`', 10_000)],
    ['a.js', 'operators', nested('1 + ', '1', '', 100_000)],
    ['a.js', 'operators', nested('a +\n', '1', '', 100_000)],
    ['a.js', 'operators', nested('', 'a', '.b(1, 2)', 100_000)],
    ['a.js', 'operators', nested('!', 'a', '', 100_000)],
    ['a.js', 'operators', nested('a ? 1 : ', '2', '', 50_000)],
    ['a.js', 'operators', nested('a => ', '2', '', 50_000)],
    ['a.js', 'operators', `${'if (a) { b; } else '.repeat(50_000)}{}`],
    ['A.java', 'nesting', `class A { ${'a<'.repeat(20_000)}`],
    ['a.json', 'nesting', '['.repeat(100_000)],
  ])('%s is unknown for its %s, within a cap on memory and time (%#)', (name, reason, content) => {
    const { repo, agent } = atWork();
    repo.write({ [`src/${name}`]: content, [TEST]: SKIPPED });
    const input = agent.payload('PostToolUse', { tool_name: 'Bash' });
    const capped = ['-c', 'ulimit -t 5; ulimit -d 2000000; "$0" "$1" hook', process.execPath, VIGIA];
    expect(execFileSync('sh', capped, { input, env: ENV }).toString()).toContain('1 new finding');
    expect(agent.stop().person).toMatch(new RegExp(`1 file could not be checked: src/${name} \\(.*${reason}`));
  });

  it('are no pass when they were past it before, too', () => {
    const padding = '\n'.repeat(3_000_000);
    const repo = shop({ [TEST]: TESTS + padding }).write({ [TEST]: SKIPPED + padding });
    expect(JSON.parse(repo.vigia(['check', '--format', 'json']).stdout).verdict).toBe('warn');
  });

  it('do not resolve what was found in them', () => {
    const { agent } = atWork();
    agent.edit(TEST, SKIPPED);
    expect(agent.edit(TEST, SKIPPED + '\n'.repeat(3_000_000)).raw).toBe('');
    expect(agent.edit(TEST, Buffer.from(SKIPPED, 'utf16le')).raw).toBe('');
    expect(agent.edit(TEST, TESTS).model).toContain('1 resolved');
  });

  it('do not keep a new finding waiting behind old ones that are checked again', () => {
    const names = Array.from({ length: 120 }, (_, index) => `test/part${index}.test.ts`);
    const filesOf = (...tests) =>
      Object.fromEntries(names.map((name) => [name, suite(...tests).replace('adds prices', name)]));
    const { repo, agent } = atWork(shop(filesOf(ADDS, EMPTY)));
    repo.write(filesOf(EMPTY));
    while (agent.shell().model);
    repo.write({ 'src/broken.ts': 'const (' });
    expect(agent.shell().model).toMatch(/1 new finding.*\nE syntax/);
  });

  it('leave what one event has no time for to the next', () => {
    const { repo, agent } = atWork();
    const body = Array.from({ length: 200 }, (_, index) => `export const f${index} = (a) => a + ${index};\n`).join('');
    const stubs = Array.from({ length: 150 }, (_, index) => [`src/a${index}.ts`, `// TODO: ${index}\n${body}`]);
    repo.write({ ...Object.fromEntries(stubs), [TEST]: SKIPPED });
    const replies = [agent.shell().model];
    while (replies.at(-1)) replies.push(agent.shell().model);
    expect(replies[0]).toContain('E weak-test');
    expect(replies.reduce((sum, reply) => sum + Number(/(\d+) new/.exec(reply)?.[1] ?? 0), 0)).toBe(151);
  });
});
