import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { run } from './measure.mjs';

export const VIGIA = join(import.meta.dirname, '../../bin/vigia.cjs');

/** A repository with these files committed, or a clone of `source`, in which `vigia init` has run. */
export function createProject(folder, { files = {}, source, initArgs = [] }) {
  const root = mkdtempSync(join(folder, 'repo-'));
  const env = { HOME: folder };
  const exec = (program, ...args) =>
    execFileSync(program, args, { cwd: root, env: { ...process.env, ...env }, encoding: 'utf8', maxBuffer: 2 ** 28 });
  const git = (...args) =>
    exec('git', '-c', 'user.name=CheckContext', '-c', 'user.email=bench@example.com', '-c', 'gc.auto=0', ...args);
  const read = (path) => readFileSync(join(root, path), 'utf8');
  const write = (path, text) => {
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

  const { hooks } = JSON.parse(read('.claude/settings.local.json'));
  const commandFor = (name, tool) =>
    hooks[name].find(({ matcher }) => !tool || matcher.split('|').includes(tool)).hooks[0].command;
  const event = (name, fields) => ({
    command: commandFor(name, fields.tool_name),
    cwd: root,
    env: { ...env, CLAUDE_PROJECT_DIR: root },
    input: JSON.stringify({ session_id: 'bench', cwd: root, hook_event_name: name, ...fields }),
  });
  const events = {
    prompt: event('UserPromptSubmit', { prompt: 'Make the order tests pass' }),
    stop: event('Stop', { background_tasks: [], last_assistant_message: 'Done.' }),
    shell: event('PostToolUse', { tool_name: 'Bash', tool_input: { command: 'ls' } }),
    // The client sends the whole of the old file with every edit.
    edit: (path) =>
      event('PostToolUse', {
        tool_name: 'Edit',
        tool_input: { file_path: join(root, path) },
        tool_response: { originalFile: read(path) },
      }),
  };
  const vigia = (...args) => exec(process.execPath, VIGIA, ...args);
  const begin = () => [event('SessionStart', { source: 'startup' }), events.prompt].forEach(run);
  return { root, git, vigia, read, write, events, begin };
}

export function sourceFiles(count) {
  const entries = Array.from({ length: count }, (_, n) => [
    `src/m${Math.floor(n / 50)}/f${n}.ts`,
    `export const f = ${n};\n`,
  ]);
  return Object.fromEntries(entries);
}
