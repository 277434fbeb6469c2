import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { installedHooks } from '../hooks.ts';
import { present } from '../present.ts';
import { run, type Subject } from './measure.ts';

export const VIGIA = join(import.meta.dirname, '../../bin/vigia.cjs');

export interface ProjectOptions {
  files?: Record<string, string>;
  source?: string;
  /** Of the repository's folder. */
  name?: string;
  initArgs?: string[];
}

export type Project = ReturnType<typeof createProject>;

/** A repository with these files committed, or a clone of `source`, in which `vigia init` has run. */
export function createProject(folder: string, { files = {}, source, name = 'repo', initArgs = [] }: ProjectOptions) {
  const root = join(mkdtempSync(join(folder, 'project-')), name);
  mkdirSync(root);
  const env = { HOME: folder, XDG_STATE_HOME: join(folder, 'state') };
  const exec = (program: string, ...args: string[]) =>
    execFileSync(program, args, { cwd: root, env: { ...process.env, ...env }, encoding: 'utf8', maxBuffer: 2 ** 28 });
  const git = (...args: string[]) =>
    exec('git', '-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', '-c', 'gc.auto=0', ...args);
  const read = (path: string) => readFileSync(join(root, path), 'utf8');
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };

  if (source) git('clone', '--quiet', '--shared', source, '.');
  else git('init', '--quiet');
  for (const [path, text] of Object.entries(files)) write(path, text);
  git('add', '--all');
  git('commit', '--quiet', '--allow-empty', '--message', 'Start');
  exec(process.execPath, VIGIA, 'init', ...initArgs);
  // Git distrusts files as new as its index, and reads them on every status until the index is written again.
  exec('sleep', '1');
  git('status');
  // Otherwise the disk is still busy with the new files while the hook is timed.
  exec('sync');

  const hooksFor = installedHooks(root);
  const event = (name: string, fields: { tool_name?: string; [key: string]: unknown }): Subject => ({
    command: present(hooksFor(name, fields.tool_name)[0]),
    cwd: root,
    env: { ...env, CLAUDE_PROJECT_DIR: root },
    input: JSON.stringify({ session_id: 'bench', cwd: root, hook_event_name: name, ...fields }),
  });
  const say = (prompt: string) => event('UserPromptSubmit', { prompt });
  const command = (text: string, stdout = '') =>
    event('PostToolUse', {
      tool_name: 'Bash',
      tool_input: { command: text },
      tool_response: { stdout },
      duration_ms: 500,
    });
  const events = {
    say,
    command,
    testRun: (failing?: string) => command('npx vitest run', vitestOutput(failing)),
    prompt: say('Make the order tests pass'),
    stop: event('Stop', { background_tasks: [], last_assistant_message: 'Done.' }),
    shell: command('npm run build'),
    // The client sends the whole of the old file with every edit.
    edit: (path: string) =>
      event('PostToolUse', {
        tool_name: 'Edit',
        tool_input: { file_path: join(root, path) },
        tool_response: { originalFile: read(path) },
      }),
  };
  const vigia = (...args: string[]) => exec(process.execPath, VIGIA, ...args);
  const begin = () => [event('SessionStart', { source: 'startup' }), events.prompt].forEach(run);
  return { root, git, vigia, read, write, events, begin };
}

/** `failing` is a test, as `FILE > TITLE`. */
function vitestOutput(failing?: string): string {
  if (!failing) return ' Test Files  4 passed (4)\n      Tests  8 passed (8)\n';
  return ` FAIL  ${failing}\n\n Test Files  1 failed | 3 passed (4)\n      Tests  1 failed | 7 passed (8)\n`;
}

export function sourceFiles(count: number): Record<string, string> {
  const entries = Array.from({ length: count }, (_, n) => [
    `src/m${Math.floor(n / 50)}/f${n}.ts`,
    `export const f = ${n};\n`,
  ]);
  return Object.fromEntries(entries);
}
