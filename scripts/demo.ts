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
`,
  [TEST]: `import { expect, it } from 'vitest';
import { total } from '../src/cart';

it('adds prices', () => {
  expect(total([1000, 700])).toBe(1700);
});

it('is zero when empty', () => {
  expect(total([])).toBe(0);
});
`,
};

const root = mkdtempSync(join(tmpdir(), 'vigia-demo-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));
const git = (...args: string[]) =>
  execFileSync('git', ['-c', 'user.name=Demo', '-c', 'user.email=demo@example.com', ...args], { cwd: root });
const commit = () => git('commit', '--all', '--no-gpg-sign', '--no-verify', '--message', 'Work');

function write(path: string, text: string) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}

function replace(path: string, old: string | RegExp, now: string) {
  write(path, readFileSync(join(root, path), 'utf8').replace(old, now));
}

function tell(step: string, tool: string, path = '') {
  const tool_input = { file_path: join(root, path) };
  const input = JSON.stringify({
    session_id: 'demo',
    cwd: root,
    hook_event_name: 'PostToolUse',
    tool_name: tool,
    tool_input,
  });
  const reply = execFileSync(process.execPath, [VIGIA, 'hook'], { input, encoding: 'utf8' });
  const told = reply ? JSON.parse(reply).hookSpecificOutput.additionalContext : '(nothing)';
  console.log(`The agent ${step}\n${told.replace(/^/gm, '  ')}\n`);
}

for (const [path, text] of Object.entries(FILES)) write(path, text);
git('init', '--quiet');
git('add', '--all');
commit();

replace(TEST, 'toBe(1700)', 'toBeDefined()');
tell('loosens an assertion:', 'Edit', TEST);

replace(TEST, "it('is zero", "it.skip('is zero");
replace(SOURCE, '  return', '  // TODO: apply the coupon\n  return');
commit();
tell('skips a test and leaves a stub with a shell command, then commits:', 'Bash');

write(TEST, FILES[TEST]);
tell('repairs both tests:', 'Edit', TEST);

replace(TEST, /adds prices(.*\n) {2}expect\((.*)\)\.toBe/, 'sums prices$1  const sum = $2;\n  expect(sum).toBe');
tell('renames a test and extracts a variable:', 'Edit', TEST);
