// Plays a prepared session through a build's hooks, in a scratch repository.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, lutimesSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { environmentIn } from '../environment.ts';
import type { Build } from './build.ts';
import { objectsOf } from './mirror.ts';
import type { Session, Step, Writes } from './prepare.ts';

const EVENTS_PER_EMPTY_START = 16;
/** A command is given at least this long, so that what is written for it falls within its time. */
const WRITING_MS = 3000;

export interface Reply {
  /** An index into the session's steps. */
  step: number;
  model: string;
  person: string;
}

export interface Replay {
  replies: Reply[];
  eventMs: number[];
  emptyStartMs: number[];
}

interface Payload {
  hook_event_name: string;
  tool_name?: string;
  [field: string]: unknown;
}

/** Leaves the repository in `home`, as `repo`. */
export function replay(session: Session, build: Build, home: string): Replay {
  const root = join(home, 'repo');
  const env = { ...environmentIn(home), CLAUDE_PROJECT_DIR: root };
  const repository = checkOut(session, root, env);
  const result: Replay = { replies: [], eventMs: [], emptyStartMs: [] };
  writeFileSync(join(home, 'empty.cjs'), '');

  function timed(command: string, input: string, times: number[]): string {
    const start = performance.now();
    const stdout = spawnSync('sh', ['-c', command], { cwd: root, env, input, encoding: 'utf8' }).stdout;
    times.push(performance.now() - start);
    return stdout;
  }

  function send(step: number, fields: Payload) {
    const input = JSON.stringify({ session_id: session.id, permission_mode: 'default', ...fields });
    for (const command of build.hooksFor(fields.hook_event_name, fields.tool_name)) {
      if (result.eventMs.length % EVENTS_PER_EMPTY_START === 0)
        timed(`"${process.execPath}" ../empty.cjs`, '', result.emptyStartMs);
      const reply = JSON.parse(timed(command, input, result.eventMs) || '{}');
      const [model = '', person = ''] = [reply.hookSpecificOutput?.additionalContext, reply.systemMessage];
      if (model || person) result.replies.push({ step, model, person });
    }
  }

  const localized = (text: string) => text.replaceAll(session.root, root);
  send(0, { hook_event_name: 'SessionStart', source: 'startup', cwd: root });
  for (const [index, step] of session.steps.entries()) {
    repository.apply(step);
    const cwd = step.cwd.startsWith(session.root) && existsSync(localized(step.cwd)) ? localized(step.cwd) : root;
    send(index, { cwd, agent_id: step.agent, ...payloadOf(step, root, localized) });
  }
  return result;
}

function checkOut(session: Session, root: string, env: NodeJS.ProcessEnv) {
  const git = (args: string[], more = {}) =>
    execFileSync('git', args, { cwd: root, env: { ...env, ...more }, stdio: 'pipe' });
  const commitAll = () => {
    git(['add', '--all']);
    git(['commit', '--quiet', '--allow-empty', '--message=Work']);
  };
  const write = (writes: Writes) => {
    for (const [path, text] of Object.entries(writes)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      if (text === null) rmSync(join(root, path), { force: true });
      else writeFileSync(join(root, path), text);
    }
  };

  mkdirSync(root, { recursive: true });
  git(['init', '--quiet', '--template=', '--initial-branch=main']);
  git(['config', 'maintenance.auto', 'false']);
  writeFileSync(join(root, '.git/objects/info/alternates'), objectsOf(session.mirror));
  git(['update-ref', 'HEAD', session.commit]);
  git(['read-tree', 'HEAD']);
  // A mirror may lack its largest files: go on without them.
  spawnSync('git', ['checkout-index', '--all'], { cwd: root, env });
  write(session.found);
  // Git reads a file that is as new as its index on every status, which no real repository would make it do.
  const yesterday = new Date(Date.now() - 24 * 3600 * 1000);
  for (const path of readdirSync(root, { recursive: true, encoding: 'utf8' }))
    lutimesSync(join(root, path), yesterday, yesterday);
  commitAll();

  return {
    apply(step: Step) {
      write(step.kind === 'edit' ? { [step.path]: step.after } : { ...step.writes, ...step.arrivals });
      const arrived = Object.keys(step.arrivals).filter((path) => step.arrivals[path] !== null);
      if (arrived.length > 0) {
        git(['add', '--force', '--', ...arrived]);
        git(['commit', '--quiet', '--allow-empty', '--message=Fast-forward', '--', ...arrived], {
          GIT_REFLOG_ACTION: 'pull',
        });
      }
      if (step.kind === 'command' && step.commits) commitAll();
    },
  };
}

function payloadOf(step: Step, root: string, localized: (text: string) => string): Payload {
  switch (step.kind) {
    case 'prompt':
      return { hook_event_name: 'UserPromptSubmit', prompt: step.text };
    case 'stop':
      return { hook_event_name: 'Stop', last_assistant_message: step.said, background_tasks: [] };
    case 'compact':
      return { hook_event_name: 'SessionStart', source: 'compact' };
    case 'handback':
      return { hook_event_name: 'PostToolUse', tool_name: 'Agent', tool_response: { status: 'completed' } };
    case 'edit':
      return {
        hook_event_name: 'PostToolUse',
        tool_name: step.before === null ? 'Write' : 'Edit',
        tool_input: { file_path: join(root, step.path) },
        tool_response: { originalFile: step.before, ...(step.before === null && { type: 'create' }) },
      };
    case 'command': {
      const output = localized(step.output);
      const writes = Object.keys({ ...step.writes, ...step.arrivals }).length > 0;
      return {
        hook_event_name: step.failed ? 'PostToolUseFailure' : 'PostToolUse',
        tool_name: 'Bash',
        tool_input: { command: localized(step.command), run_in_background: step.background },
        duration_ms: Math.max(step.durationMs, writes ? WRITING_MS : 0),
        ...(step.failed ? { error: output } : { tool_response: { stdout: output, stderr: '' } }),
      };
    }
  }
}
