import { spawn, spawnSync } from 'node:child_process';
import { constants } from 'node:os';
import { stripVTControlCharacters } from 'node:util';
import which from 'which';
import { messageOf } from '../core/errors.ts';
import { normalize } from '../core/text.ts';

/** `obstacle` says why the exit code, if there is one, tells nothing about what the command was to check. */
export interface Run {
  exit?: number;
  obstacle?: string;
  output: string;
}

export interface ShellOptions {
  /** Added to this process's own. */
  env?: NodeJS.ProcessEnv;
  /** The output is a report, of which nothing may be dropped. */
  keepsAll?: boolean;
  /** Whatever it started is ended with it, or with this process. A gate may want its daemons to stay. */
  leavesNothing?: boolean;
}

const IS_WINDOWS = process.platform === 'win32';
const SHELL_NAME = 'vigia-gate';
const NOT_FOUND = new RegExp(
  `^${SHELL_NAME}: (?:(?:line )?\\d+: )?(.+): (?:(?:command )?not found|No such file or directory)$`,
  'm',
);
const NOT_FOUND_BY_CMD = /^'(.+)' is not recognized as an internal or external command/m;
const FATAL_SIGNALS = ['SIGHUP', 'SIGINT', 'SIGQUIT', 'SIGABRT', 'SIGKILL', 'SIGSEGV', 'SIGTERM'] as const;
const FORWARDED_SIGNALS = ['SIGHUP', 'SIGINT', 'SIGTERM'] as const;
/** Kept from each end of the output. */
const KEPT_CHARACTERS = 1_000_000;
/** How long output is awaited after the exit, since a daemon that the command started may hold it open for ever. */
const DRAIN_MS = 200;

/** Runs a script in the shell. The `args` are its `"$@"`, and so are never read as shell code. */
export function runShell(
  script: string,
  args: readonly string[],
  cwd: string,
  seconds: number,
  { env, keepsAll, leavesNothing }: ShellOptions = {},
): Promise<Run> {
  return new Promise<Run>((resolve, reject) => {
    const child = start(script, args, { cwd, env: { ...process.env, ...env } });
    const killAll = () => killTree(child.pid);
    // First, so that nothing is still writing when other handlers tidy up.
    if (leavesNothing) process.prependListener('exit', killAll);
    let [head, tail] = ['', ''];
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (chunk: string) => {
        if (keepsAll || head.length < KEPT_CHARACTERS) head += chunk;
        else tail = (tail.length > 2 * KEPT_CHARACTERS ? tail.slice(-KEPT_CHARACTERS) : tail) + chunk;
      });
    }

    let timedOut = false;
    const timer = setTimeout(() => {
      timedOut = true;
      killAll();
    }, seconds * 1000);
    const forward = (signal: NodeJS.Signals) => {
      if (!leavesNothing) signalGroup(child.pid, signal);
      process.exit(128 + constants.signals[signal]);
    };
    for (const signal of FORWARDED_SIGNALS) process.on(signal, forward);

    child.on('error', reject);
    child.on('exit', () => {
      clearTimeout(timer);
      process.off('exit', killAll);
      if (leavesNothing && !IS_WINDOWS) signalGroup(child.pid, 'SIGKILL');
      setTimeout(() => child.stdio.map((stream) => stream?.destroy()), DRAIN_MS).unref();
    });
    child.on('close', (exit, signal) => {
      clearTimeout(timer);
      for (const name of FORWARDED_SIGNALS) process.off(name, forward);
      const output = normalize(stripVTControlCharacters(head + tail));
      const obstacle = timedOut ? `timed out after ${seconds} s` : obstacleIn(exit, signal, output);
      resolve({ exit: exit ?? undefined, obstacle, output });
    });
  }).catch((error) => ({ obstacle: `the shell did not start: ${messageOf(error)}`, output: '' }));
}

/** On Windows, that is Git Bash's `sh` where it is on PATH, since gates are written for it, and otherwise cmd.exe. */
function start(script: string, args: readonly string[], place: { cwd: string; env: NodeJS.ProcessEnv }) {
  const stdio: ['ignore', 'pipe', 'pipe'] = ['ignore', 'pipe', 'pipe'];
  const sh = IS_WINDOWS ? which.sync('sh', { nothrow: true }) : '/bin/sh';
  // Its own process group, so that stopping it also stops whatever it started.
  if (sh)
    return spawn(sh, ['-c', `exec 2>&1; ${script}`, SHELL_NAME, ...args], { ...place, stdio, detached: !IS_WINDOWS });
  // In quotes cmd.exe reads only `%` and the quote itself, which no file's name on Windows holds.
  const unsafe = args.find((arg) => /["%]/.test(arg));
  if (unsafe) throw new Error(`cmd.exe cannot be given the name ${unsafe}`);
  const words = args.map((arg) => `"${arg}"`).join(' ');
  return spawn(script.split('"$@"').join(words), { ...place, stdio, shell: true });
}

function obstacleIn(exit: number | null, signal: string | null, output: string): string | undefined {
  // A shell reports the signal that ended its child as 128 plus its number.
  const fatal = signal ?? FATAL_SIGNALS.find((name) => exit === 128 + constants.signals[name]);
  if (fatal) return `ended by ${fatal}`;
  // Looked for whatever the exit code: in a pipeline, only the last command sets it.
  const missing = (NOT_FOUND.exec(output) ?? NOT_FOUND_BY_CMD.exec(output))?.[1];
  if (missing) return `${missing} is not installed`;
  if (exit !== 126 && exit !== 127) return undefined;
  return output.trim().split('\n').at(-1) || `a program is missing or not executable (exit ${exit})`;
}

/** Browsers and servers that tests start often lead a group of their own. `taskkill` follows those by itself. */
function killTree(leader: number | undefined): void {
  const table = IS_WINDOWS ? '' : spawnSync('ps', ['-A', '-o', 'pid=,ppid='], { encoding: 'utf8' }).stdout;
  const rows = [...(table ?? '').matchAll(/(\d+) +(\d+)/g)];
  const family = new Set([leader]);
  for (const pid of family) for (const [, child, parent] of rows) if (Number(parent) === pid) family.add(Number(child));
  for (const pid of family) signalGroup(pid, 'SIGKILL');
}

function signalGroup(pid: number | undefined, signal: NodeJS.Signals): void {
  try {
    if (!pid) return;
    if (IS_WINDOWS) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    process.kill(IS_WINDOWS ? pid : -pid, signal);
  } catch {
    // It has ended already.
  }
}
