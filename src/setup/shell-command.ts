import { cpSync, existsSync, mkdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import which from 'which';
import { version } from '../../package.json';
import { claude } from '../clients/claude.ts';
import type { CodingClient } from '../clients/client.ts';
import { UserError } from '../core/errors.ts';
import type { Repo } from '../workspace/repo.ts';
import { dataFolder, noteCreated, removeCreatedFolder } from './created.ts';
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

/** From Vigía's arguments to the command that runs it. An edit seldom needs git. */
export type CommandFor = (args: string, isEdit: boolean) => string;

export function hookArguments({ name }: CodingClient): string {
  return name === claude.name ? 'hook' : `hook --client ${name}`;
}

/** Runs this very copy of Vigía, so it holds paths of this machine. */
export function personalCommand(runtime: Runtime, launcher: string): CommandFor {
  const program = runtime === 'bun' ? which.sync('bun', { nothrow: true }) : process.execPath;
  if (!program) throw new UserError('bun is not on PATH; install it, or leave out --runtime');
  const words = shellWords(...(runtime === 'bun' ? BUN_FLAGS : []), launcher);
  // The one on PATH may be a slow shim or a project's old version; this one may go with the next upgrade.
  const choose = `run=${shellWords(realpathSync(program))}; [ -x "$run" ] || run=${runtime}`;
  return (args, isEdit) =>
    `${PROLOGUE}${choose}; ${call('"$run"', `${words} ${args}`, isEdit && runtime === 'node')}${EPILOGUE}`;
}

/** Runs the project's own Vigía, else the one on PATH, else nothing. Never `npx`: the name on npm is not ours. */
export function sharedCommand(client: CodingClient): CommandFor {
  const start = client === claude ? 'cd "$CLAUDE_PROJECT_DIR"; ' : '';
  const climb = `own=${IN_PROJECT}; until [ -f $own ] || [ . -ef .. ]; do cd .. || break; done`;
  return (args, isEdit) =>
    `${PROLOGUE}${start}${climb}; if [ -f $own ]; then ${call('node', `$own ${args}`, isEdit)}; else vigia ${args}; fi${EPILOGUE}`;
}

/** A Node that does not know a flag exits 9 before it has read the event, and is then run without. */
function call(program: string, rest: string, tuned: boolean): string {
  const plain = `${program} ${rest}`;
  return tuned ? `${program} ${V8_FLAGS} ${rest} || [ $? != 9 ] || ${plain}` : plain;
}

/** Whether the portable command has anything to run here. */
export function sharedCommandFindsVigia({ root }: Repo): boolean {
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
  const copy = join(dataFolder(), version);
  removeCreatedFolder(copy);
  mkdirSync(copy, { recursive: true });
  noteCreated([copy]);
  cpSync(cache, copy, { recursive: true, verbatimSymlinks: true });
  return join(copy, rest);
}
