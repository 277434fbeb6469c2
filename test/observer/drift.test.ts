import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import stringWidth from 'string-width';
import { describe, expect, it } from 'vitest';
import { ENV, openRepo, scratch, VIGIA } from '../support/repo.ts';
import { createSession } from '../support/session.ts';
import { CART, CSS, DISCOUNTED, drifted, SHOP, WEATHER, watched } from './support.ts';

const MARK = '◌ drift\n';
const STRAY = { 'src/cart.js': DISCOUNTED, 'src/weather.js': WEATHER };

describe('vigia drift', () => {
  it('shows the prompt beside the change, and a sentence only when asked', () => {
    const { drift } = drifted();
    expect(drift()).toMatch(/Decrease the card margin +│ src\/shop.css\n(.*\n){3} +│ - +background-color: #f5f5f5;\n/);
    expect(drift()).not.toContain('You asked');
    expect(drift('--sentence')).toContain('generated: You asked “Decrease the card margin”');
  });

  it.each([80, 50])('fits %i columns, whatever the text', (columns) => {
    const { repo, turn } = watched();
    const file = `src/${'deeply/'.repeat(14)}weather.js`;
    turn(`Add a discount to the cart \x1b[2J ${'x'.repeat(200)}`, {
      'src/cart.js': DISCOUNTED,
      [file]: `${WEATHER}\t// \x1b]0;title\x07 ${'天気'.repeat(60)}\n${'rain();\n'.repeat(40)}`,
    });
    const { stdout } = repo.vigia(['drift', '--sentence'], { env: { COLUMNS: String(columns) } });
    expect(stdout).toContain('天気');
    expect(stdout).not.toContain('\x1b');
    expect(stdout.split('\n').filter((line) => stringWidth(line) > columns)).toEqual([]);
  });

  it.runIf(process.platform === 'linux')('is in colour on a terminal, unless NO_COLOR is set', () => {
    const { repo } = drifted();
    const onTerminal = (env) =>
      execFileSync('script', ['-qec', `"${process.execPath}" "${VIGIA}" drift`, '/dev/null'], {
        cwd: repo.root,
        env: { ...ENV, TERM: 'xterm-256color', ...env },
        encoding: 'utf8',
      });
    expect(onTerminal({})).toContain('\x1b[32m+');
    expect(onTerminal({ NO_COLOR: '1' })).not.toContain('\x1b[');
  });

  it('is about the latest session that was asked something, and with --all about every one', () => {
    const { repo, seen } = drifted();
    const next = createSession(repo, { id: 'next' });
    next.start();
    expect(seen()).toHaveLength(1);
    next.prompt('What does shipping cost?');
    expect([seen(), seen('--all')]).toEqual([[], ['unrelated-change src/shop.css']]);
  });

  it("keeps the person's tag, which changes no later flag", () => {
    const { turn, drift, flags } = drifted();
    const [{ id }] = flags();
    drift('tag', id, 'justified');
    expect(flags()).toEqual([]);
    drift('tag', id.slice(0, 4), 'liked', 'it', '--really');
    turn('Decrease the card margin', {
      'src/shop.css': [
        ['8px', '4px'],
        ['#ffeecc', '#eeddbb'],
      ],
    });
    expect(flags('--all')).toMatchObject([{ id, tag: 'liked it --really' }, { tag: null }]);
  });

  it('clears flags, by id or all that are open, and forgets everything', () => {
    const { turn, drift, flags } = drifted();
    turn('Add a discount to the cart', STRAY);
    const [first, second] = flags();
    expect(drift('clear', first.id)).toBe('Cleared 1 flag.\n');
    expect(flags()).toEqual([second]);
    drift('clear');
    expect([flags(), flags('--all')]).toEqual([[], [first, second]]);
    drift('tag', first.id, 'drifted');
    drift('forget');
    expect(flags('--all')).toEqual([]);
    // What was forgotten is not laid at the door of the next turn.
    turn('Decrease the card margin', { 'src/shop.css': [['8px', '4px']] });
    expect(flags('--all')).toEqual([]);
  });

  it.each(['CLAUDECODE', 'CODEX_THREAD_ID', 'GEMINI_CLI'])("refuses in an agent's shell (%s)", (name) => {
    const { repo, flags } = drifted();
    for (const args of [[], ['--format', 'json'], ['forget']]) {
      expect(repo.vigia(['drift', ...args], { env: { [name]: '1' } })).toMatchObject({ status: 2, stdout: '' });
    }
    expect(flags()).toHaveLength(1);
  });

  it.each([
    [['tag', 'zzz', 'drifted'], "no flag 'zzz'"],
    [['tag', 'abc'], 'tag takes a flag and a word'],
    [['tagg'], "unexpected argument 'tagg'"],
    [['--format', 'xml'], '--format takes text, json'],
    [['backfill', 'missing.jsonl'], 'cannot read missing.jsonl'],
    [['backfill', 'src/cart.js'], 'holds no prompt'],
  ])('answers %j with one message', (args, message) => {
    const { status, stderr } = watched().repo.vigia(['drift', ...args]);
    expect({ status, lines: stderr.trim().split('\n') }).toEqual({
      status: 2,
      lines: [expect.stringContaining(message)],
    });
  });
});

describe('vigia drift backfill', () => {
  const said = (type, content) => ({ type, message: { content } });
  const wrote = (filePath, content) => ({
    type: 'user',
    toolUseResult: { type: 'create', filePath, content, originalFile: null },
  });
  const edited = (filePath, originalFile, oldString, newString) => ({
    type: 'user',
    toolUseResult: { filePath, originalFile, oldString, newString },
  });

  it.each(['/elsewhere/shop', 'C:\\Users\\me\\shop'])('reads a session from %s, and again to the same end', (cwd) => {
    const { repo, drift, flags, seen } = watched({ ...SHOP, '.gitignore': 'out/\n' });
    const lines = [
      said('user', 'Decrease the card margin'),
      edited(`${cwd}/src/shop.css`, CSS, '24px', '8px'),
      edited(`${cwd}/src/shop.css`, CSS.replace('24px', '8px'), '#f5f5f5', '#ffeecc'),
      said('assistant', [{ type: 'text', text: 'Done.' }]),
      said('user', [{ type: 'text', text: 'Add a discount to the cart' }]),
      edited('src/cart.js', CART, CART, DISCOUNTED),
      ...['src/weather.js', '.env.local', 'out/weather.js', '/tmp/weather.js'].map((path) => wrote(path, WEATHER)),
    ].map((line, index) =>
      JSON.stringify({ sessionId: 'past', cwd, timestamp: `2025-01-01T10:00:0${index % 10}Z`, ...line }),
    );
    const transcript = openRepo(scratch())
      .write({ 'past.jsonl': `${lines.join('\r\n')}\n{"type":"us` })
      .path('past.jsonl');

    expect(drift('backfill', transcript)).toBe('Read 2 prompts. See vigia drift.\n');
    expect(seen()).toEqual(['unrelated-change src/shop.css', 'unrelated-file src/weather.js']);
    const before = flags();
    drift('backfill', transcript);
    expect(flags()).toEqual(before);
    expect(repo.git('status', '--short')).toBe('');
  });
});

describe('the mark', () => {
  it('is the same for one flag or two, for its own session only, and goes once they are answered', () => {
    const { repo, turn, drift, flags, status } = drifted();
    expect([status(), status(), status('other')]).toEqual([MARK, MARK, '']);
    turn('Add a discount to the cart', STRAY);
    expect([status(), repo.vigia(['statusline']).stdout]).toEqual([MARK, MARK]);
    for (const { id } of flags()) drift('tag', id, 'drifted');
    expect(status()).toBe('');
  });

  it('stands beside the open errors', () => {
    const { turn, status } = drifted();
    turn('Round the cart total', { 'src/cart.js': `${CART}}` });
    expect(status()).toBe('◌ drift  ✗ 1 error\n');
  });

  it.each(['{', 'null', '{"cwd":7}', '{"cwd":"/"}'])('gives way to silence on the payload %s', (input) => {
    expect(watched().repo.vigia(['statusline'], { input })).toMatchObject({ status: 0, stdout: '', stderr: '' });
  });

  it('comes and goes under drift --watch', async () => {
    const { repo, drift } = drifted();
    const watcher = spawn(process.execPath, [VIGIA, 'drift', '--watch'], { cwd: repo.root, env: ENV });
    const nextLine = async () => String((await once(watcher.stdout, 'data'))[0]);
    try {
      expect(await nextLine()).toBe(MARK);
      drift('clear');
      expect(await nextLine()).toBe('\n');
    } finally {
      watcher.kill();
    }
  });
});

it('shows the part of a long line that changed', () => {
  const line = (last) =>
    `export const forecast = fetch('https://weather.example/${'region/'.repeat(30)}${last}/today');\n`;
  const { turn, drift } = watched({ ...SHOP, 'src/weather.js': line('lisbon') });
  turn('Decrease the card margin', { 'src/shop.css': [['24px', '8px']], 'src/weather.js': line('madrid') });

  expect(drift()).toMatch(/- ….*lisbon.*\n.*\+ ….*madrid/);
});

it.each([
  ['Make the card corners rounder', 'margin: 24px', 'margin: 8px', ['unrelated-change src/shop.css']],
  ['Change the card font size', 'background: white', 'background: pink', ['unrelated-change src/shop.css']],
  ['Reduce the card margin', 'padding: 12px', 'padding: 8px', []],
])('for "%s", a change of %s is judged by the sort of property', (prompt, from, to, flags) => {
  const { turn, seen } = watched();
  turn(prompt, { 'src/shop.css': [[from, to]] });

  expect(seen()).toEqual(flags);
});
