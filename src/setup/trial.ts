import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type CodingClient, startEvent } from '../clients/client.ts';
import { git } from '../workspace/git.ts';
import { hookArguments, launcherNamedIn, sharedLauncher } from './hook-command.ts';

const FILE = 'sum.test.ts';
const TEST = "test('adds', () => {\n  expect(sum(1, 2)).toBe(3);\n});\n";
const LIMIT_MS = 20_000;

/** Plays a session in a scratch repository through these commands, as the client would. Was its skipped test caught? */
export async function catchesSkip(
  client: CodingClient,
  commands: { start: string; edit: string },
  cwd: string,
  pluginRoot?: string,
): Promise<boolean> {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'vigia-trial-')));
  // The trial's session is not the person's: it leaves no record, and uses up no notice.
  const own = { VIGIA_OFF: undefined, CLAUDE_ENV_FILE: undefined, VIGIA_OBSERVER: 'off' };
  const send = (command: string, fields: object) =>
    spawnSync(process.platform === 'win32' ? forCmd(client, command, cwd, pluginRoot) : command, {
      shell: true,
      cwd,
      env: { ...process.env, ...own, CLAUDE_PROJECT_DIR: cwd, CLAUDE_PLUGIN_ROOT: pluginRoot },
      input: JSON.stringify({ session_id: 'trial', cwd: root, ...fields }),
      encoding: 'utf8',
      timeout: LIMIT_MS,
    });
  try {
    await commitTest(root);
    send(commands.start, { hook_event_name: startEvent(client) });
    writeFileSync(join(root, FILE), TEST.replace('test(', 'test.skip('));
    const { stdout, status } = send(commands.edit, client.sampleEdit(join(root, FILE)));
    // Any text round the JSON makes a client drop it.
    return status === 0 && /^\{.*"additional(Context|_context)":.*weak-test.*\}$/.test(stdout.trim());
  } finally {
    // Windows holds on to a folder for a moment after the last process in it has ended.
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Which shell a client takes on Windows depends on what is installed, so there the launcher is tried without either. */
function forCmd(client: CodingClient, command: string, cwd: string, pluginRoot: string | undefined): string {
  const named = pluginRoot ? join(pluginRoot, 'bin/vigia.cjs') : launcherNamedIn(command);
  const launcher = named ?? sharedLauncher(cwd);
  const program = launcher?.endsWith('.cjs') && existsSync(launcher) ? `"${process.execPath}" "${launcher}"` : 'vigia';
  return `${program} ${hookArguments(client)}`;
}

/** By plumbing, which asks for no signature and runs none of the person's commit hooks. */
async function commitTest(root: string): Promise<void> {
  const gitDir = join(root, '.git');
  const run = async (...args: string[]) => (await git({ root, gitDir, commonDir: gitDir }, args)).trim();
  writeFileSync(join(root, FILE), TEST);
  await run('init');
  await run('add', '--force', FILE);
  const author = ['-c', 'user.name=Vigía', '-c', 'user.email=vigia@example.com'];
  await run('update-ref', 'HEAD', await run(...author, 'commit-tree', '-m', 'Start', await run('write-tree')));
}
