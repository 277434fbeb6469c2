import { cpSync, existsSync, realpathSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import which from 'which';
import { version } from '../../package.json';
import { CLAUDE, type Wiring } from '../clients/wiring.ts';
import { UserError } from '../core/errors.ts';
import type { Repo } from '../workspace/repo.ts';
import { launcherPath, shellWords } from './launcher.ts';

// What a client runs on every edit: shell built-ins around one process. Even a crash gives silence and exit code 0.
// Extra certificates cost more than the hook itself, and either OPTIONS variable can load the repository's code.
const PROLOGUE = 'exec 2>/dev/null; unset NODE_EXTRA_CA_CERTS NODE_OPTIONS BUN_OPTIONS; ';
const EPILOGUE = '; exit 0';

/** Left to itself, Bun downloads missing packages, and loads what the working folder's files tell it to. */
const BUN_FLAGS = ['--no-install', '--config=/dev/null', '--env-file=/dev/null', '--tsconfig-override=/dev/null'];

/** These shorten a run that starts no git, and lengthen one that does: they cost Node its built-in modules' bytecode. */
const V8_FLAGS =
  '--no-rehash-snapshot --no-regexp-peephole-optimization --regexp-tier-up-ticks=100 --min-semi-space-size=4';

const IN_PROJECT = 'node_modules/vigia/bin/vigia.cjs';

export type Runtime = 'node' | 'bun';

/** From Vigía's arguments to the command that runs it. `brief` marks a run that seldom needs git. */
export type Launch = (args: string, brief: boolean) => string;

export function hookArguments({ name }: Wiring): string {
  return name === CLAUDE.name ? 'hook' : `hook --client ${name}`;
}

/** Runs this very copy of Vigía, so it holds paths of this machine. */
export function machineLaunch(runtime: Runtime, launcher: string): Launch {
  const program = runtime === 'bun' ? which.sync('bun', { nothrow: true }) : process.execPath;
  if (!program) throw new UserError('bun is not on PATH; install it, or leave out --runtime');
  const words = shellWords(...(runtime === 'bun' ? BUN_FLAGS : []), launcher);
  // The one on PATH may be a slow shim or a project's old version; this one may go with the next upgrade.
  const choose = `run=${shellWords(realpathSync(program))}; [ -x "$run" ] || run=${runtime}`;
  return (args, brief) =>
    `${PROLOGUE}${choose}; ${call('"$run"', `${words} ${args}`, brief && runtime === 'node')}${EPILOGUE}`;
}

/** Runs the project's own Vigía, else the one on PATH, else nothing. Never `npx`: the name on npm is not ours. */
export function portableLaunch(client: Wiring): Launch {
  const start = client === CLAUDE ? 'cd "$CLAUDE_PROJECT_DIR"; ' : '';
  const climb = `own=${IN_PROJECT}; until [ -f $own ] || [ . -ef .. ]; do cd .. || break; done`;
  return (args, brief) =>
    `${PROLOGUE}${start}${climb}; if [ -f $own ]; then ${call('node', `$own ${args}`, brief)}; else vigia ${args}; fi${EPILOGUE}`;
}

/** A Node that does not know a flag exits 9 before it has read the event, and is then run without. */
function call(program: string, rest: string, tuned: boolean): string {
  const plain = `${program} ${rest}`;
  return tuned ? `${program} ${V8_FLAGS} ${rest} || [ $? != 9 ] || ${plain}` : plain;
}

/** Whether the portable command has anything to run here. */
export function portableFinds({ root }: Repo): boolean {
  for (let folder = root; !existsSync(join(folder, IN_PROJECT)); folder = dirname(folder)) {
    if (folder === dirname(folder)) return which.sync('vigia', { nothrow: true }) !== null;
  }
  return true;
}

/** Whether a command does nothing but run Vigía. One that a person has built around it is theirs. */
export function isOwn(command: unknown, subcommand: 'hook' | 'statusline'): command is string {
  if (typeof command !== 'string') return false;
  const written = command.startsWith(PROLOGUE) && command.endsWith(EPILOGUE);
  const pattern = `vigia(\\.cjs)?['"]? ${subcommand}( --client[ =]\\w+)?`;
  return new RegExp(written ? pattern : `^${pattern}$`).test(command);
}

/** The options that would make `init` write a command for the same runtime again. */
export function runtimeOptions(command: string): string[] {
  return command.includes('|| run=bun;') ? ['--runtime', 'bun'] : [];
}

/** A path to the launcher that outlasts upgrades, and the cache of `npx` and its like. */
export function lastingLauncher(repo: Repo | undefined): string {
  const launcher = launcherPath();
  // pnpm's real path has the version in it.
  const linked = repo && join(repo.root, IN_PROJECT);
  if (linked && existsSync(linked) && realpathSync(linked) === launcher) return linked;

  const [, cache, rest = ''] =
    /^(.*?[\\/](?:_npx[\\/]|dlx[\\/]|bunx-).*?)([\\/]node_modules[\\/].*)$/.exec(launcher) ?? [];
  if (!cache) return launcher;
  const copy = join(process.env.XDG_DATA_HOME || join(homedir(), '.local/share'), 'vigia', version);
  rmSync(copy, { recursive: true, force: true });
  cpSync(cache, copy, { recursive: true, verbatimSymlinks: true });
  return join(copy, rest);
}
