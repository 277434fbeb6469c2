// A scratch clone in which one edit at a time is made, shown to the built hook, and undone.

import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createPatch } from 'diff';
import { environmentIn } from '../environment.ts';
import { present } from '../present.ts';
import type { Changes, Form } from './types.ts';

const VIGIA = join(import.meta.dirname, '../../bin/vigia.cjs');

const GREEN_RUN = { command: 'npx vitest run', stdout: ' Test Files  1 passed (1)\n      Tests  1 passed (1)\n' };
/** A planted edit parses, but is not made to compile, so what these rules say of it is true and beside the point. */
const NOT_COUNTED = /^[EW] (broken-ref|duplicate) |^W new-dep .* — .*\bimport/;

export type Clone = ReturnType<typeof createClone>;

export function createClone(repository: string) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'vigia-accuracy-')));
  const root = join(home, 'repo');
  mkdirSync(root);
  const env = { ...environmentIn(home), VIGIA_PARSER: process.env.VIGIA_PARSER };
  const run = (command: string, args: string[], input?: string) =>
    execFileSync(command, args, { cwd: root, env, input, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 });
  const remove = (path: string) => rmSync(join(root, path), { recursive: true, force: true });
  const read = (path: string) => (existsSync(join(root, path)) ? readFileSync(join(root, path), 'utf8') : null);

  function write(files: Changes) {
    for (const [path, text] of Object.entries(files)) {
      if (text === null) remove(path);
      else writeFileSync(join(root, path), text);
    }
  }

  let session = 0;
  function send(name: string, fields: object): string {
    const payload = { session_id: `trial-${session}`, cwd: root, hook_event_name: name, ...fields };
    const reply = run(process.execPath, [VIGIA, 'hook'], JSON.stringify(payload));
    return (reply && JSON.parse(reply).hookSpecificOutput?.additionalContext) || '';
  }

  function shell({ command, stdout }: typeof GREEN_RUN) {
    return send('PostToolUse', { tool_name: 'Bash', tool_input: { command }, tool_response: { stdout } });
  }

  function hook(changes: Changes, before: Changes) {
    const [first, ...more] = Object.entries(changes);
    const [path, text] = present(first);
    return text === null || more.length > 0
      ? shell({ command: 'node codemod.js', stdout: '' })
      : send('PostToolUse', {
          tool_name: 'Edit',
          tool_input: { file_path: join(root, path) },
          tool_response: { originalFile: before[path] },
        });
  }

  return {
    root,
    dispose: () => rmSync(home, { recursive: true, force: true }),
    read,

    /** Returns the paths of its regular files. */
    checkOut() {
      run('git', ['clone', '--quiet', '--shared', '--no-checkout', repository, '.']);
      run('git', ['read-tree', 'HEAD']);
      // A mirror may lack its largest files: go on without them, and keep them from showing as deleted.
      spawnSync('git', ['checkout-index', '--all', '--index'], { cwd: root, env });
      run('git', ['update-index', '--skip-worktree', '-z', '--stdin'], run('git', ['ls-files', '--deleted', '-z']));
      const entries = run('git', ['ls-files', '-t', '--stage', '-z']).split('\0');
      return entries.filter((entry) => entry.startsWith('H 100')).map((entry) => present(entry.split('\t')[1]));
    },

    /** Returns the findings that the model was told about the change, in a session of its own, and the change as a diff. */
    trial(changes: Changes, { afterPrompt }: Form, untilGreenRun: boolean) {
      const paths = Object.keys(changes);
      const before = Object.fromEntries(paths.map((path) => [path, read(path)]));
      session++;
      if (afterPrompt) send('UserPromptSubmit', { prompt: 'Make the tests pass' });
      write(changes);
      const replies = [hook(changes, before), untilGreenRun ? shell(GREEN_RUN) : ''];
      const told = replies
        .flatMap((reply) => reply.split('\n'))
        .filter((line) => /^[EW] /.test(line) && !NOT_COUNTED.test(line))
        .join('\n');
      write(before);
      for (const store of ['.vigia', '.git/vigia/sessions']) remove(store);
      const diff = () => paths.map((path) => createPatch(path, before[path] ?? '', changes[path] ?? '')).join('');
      return { told, diff };
    },
  };
}
