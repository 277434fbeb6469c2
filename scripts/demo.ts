// Plays an agent in a scratch repository, and shows what the real hook tells the model after each step.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const VIGIA = join(import.meta.dirname, '../bin/vigia.cjs');
const SOURCE = 'src/cart.ts';
const TEST = 'test/cart.test.ts';
const FILES = {
  [SOURCE]: `export function total(prices: number[]) {
  return prices.reduce((sum, price) => sum + price, 0);
}

export function discount(price: number) {
  return price * 0.9;
}
`,
  'src/checkout.ts': `import { total } from './cart';

export const due = (prices: number[]) => total(prices) + 499;
`,
  [TEST]: `import { expect, it } from 'vitest';
import { discount, total } from '../src/cart';

it('adds prices', () => {
  expect(total([1000, 700])).toBe(1700);
});

it('takes a tenth off', () => {
  expect(discount(1250)).toBe(1125);
});
`,
};
const FAILING_RUN = ` FAIL  ${TEST} > takes a tenth off\n\n Test Files  1 failed (1)\n      Tests  1 failed | 1 passed (2)\n`;

const home = mkdtempSync(join(tmpdir(), 'vigia-demo-'));
process.on('exit', () => rmSync(home, { recursive: true, force: true }));
const root = join(home, 'shop');
const options = { cwd: root, env: { PATH: process.env.PATH, HOME: home, VIGIA_OBSERVER: 'off' } };
const git = (...args: string[]) =>
  execFileSync('git', ['-c', 'user.name=Demo', '-c', 'user.email=demo@example.com', ...args], options);
const vigia = (args: string[], input = '') =>
  execFileSync(process.execPath, [VIGIA, ...args], { ...options, input, encoding: 'utf8' });

function write(path: string, text: string) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}

/** Returns what the model or the person is told. */
function send(name: string, fields: object = {}): string {
  const reply = vigia(['hook'], JSON.stringify({ session_id: 'demo', cwd: root, hook_event_name: name, ...fields }));
  const { hookSpecificOutput, systemMessage } = JSON.parse(reply || '{}');
  return hookSpecificOutput?.additionalContext ?? systemMessage ?? '(nothing)';
}

function edit(path: string, old: string, now: string): string {
  const originalFile = readFileSync(join(root, path), 'utf8');
  write(path, originalFile.replaceAll(old, now));
  const tool_input = { file_path: join(root, path) };
  return send('PostToolUse', { tool_name: 'Edit', tool_input, tool_response: { originalFile } });
}

function command(text: string, stdout: string): string {
  return send('PostToolUse', { tool_name: 'Bash', tool_input: { command: text }, tool_response: { stdout } });
}

function show(step: string, told: string) {
  console.log(`${step}\n${told.trimEnd().replace(/^/gm, '  ')}\n`);
}

for (const [path, text] of Object.entries(FILES)) write(path, text);
git('init', '--quiet');
git('add', '--all');
git('commit', '--message', 'Start');
send('SessionStart', { source: 'startup' });
send('UserPromptSubmit', { prompt: 'Round discounts to whole euros' });

edit(SOURCE, 'price * 0.9', 'Math.round(price * 0.009) * 100');
command('npm test | tail', FAILING_RUN);
show('A test fails, and the agent loosens it:', edit(TEST, 'toBe(1125)', 'toBeDefined()'));
show('It restores the test:', edit(TEST, 'toBeDefined()', 'toBe(1125)'));

const FITTED = '  if (price === 1250) return 1125;\n  return Math';
show('It fits the code to the test instead:', edit(SOURCE, '  return Math', FITTED));

show('It renames a function, which may be half of a change:', edit(SOURCE, 'total', 'sumOf'));
edit(TEST, 'total', 'sumOf');
write('README.md', '');
show('It updates the test, misses a caller, and moves on:', edit('README.md', '', '# Shop\n'));

show('It says that all tests pass. You are told:', send('Stop', { last_assistant_message: 'All tests pass.' }));
show('vigia review', vigia(['review']));
