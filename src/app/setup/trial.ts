import { spawnSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Wiring } from '../../clients/wiring.ts';
import { git } from '../../workspace/git.ts';

const FILE = 'sum.test.js';
const TEST = "test('adds', () => {\n  expect(sum(1, 2)).toBe(3);\n});\n";
const LIMIT_MS = 20_000;

/** Skips a test in a scratch repository, and reports the edit to a command as the client would. Was it caught? */
export async function catchesSkip(client: Wiring, command: string, cwd: string, env: NodeJS.ProcessEnv = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'vigia-doctor-')));
  try {
    await commitTest(root);
    writeFileSync(join(root, FILE), TEST.replace('test(', 'test.skip('));
    const { stdout, status } = spawnSync('sh', ['-c', command], {
      cwd,
      env: { ...process.env, CLAUDE_PROJECT_DIR: cwd, VIGIA_OFF: undefined, ...env },
      input: JSON.stringify({ session_id: 'doctor', cwd: root, ...client.edited(join(root, FILE)) }),
      encoding: 'utf8',
      timeout: LIMIT_MS,
    });
    // Any text round the JSON makes a client drop it.
    return status === 0 && /^\{.*"additionalContext":.*weak-test.*\}$/.test(stdout.trim());
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

/** By plumbing, which asks for no signature and runs none of the person's commit hooks. */
async function commitTest(root: string): Promise<void> {
  const gitDir = join(root, '.git');
  const run = async (...args: string[]) => (await git({ root, gitDir, commonDir: gitDir }, args)).trim();
  writeFileSync(join(root, FILE), TEST);
  await run('init');
  await run('add', '--force', FILE);
  const author = ['-c', 'user.name=Vigía', '-c', 'user.email=doctor@example.com'];
  await run('update-ref', 'HEAD', await run(...author, 'commit-tree', '-m', 'Start', await run('write-tree')));
}
