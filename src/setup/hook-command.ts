import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import which from 'which';
import { claude } from '../clients/claude.ts';
import type { CodingClient, Occasion } from '../clients/client.ts';
import { UserError } from '../core/errors.ts';
import { IN_PROJECT, powerShellWord, shellWords } from './launcher.ts';

// The commands that a client runs. Even a crash gives silence and exit code 0.

export type CommandFor = (occasion: Occasion) => string;

export type Runtime = 'node' | 'bun';

/** To sh, `\"` is part of a string. To PowerShell it ends the string, and `<#` then opens a comment. */
const OPENING = 'set "\\" <#"; ';

/** Extra certificates cost more than the hook itself, and NODE_OPTIONS can load the repository's code. */
const SH_SETUP = 'exec 2>/dev/null; unset NODE_OPTIONS NODE_EXTRA_CA_CERTS';

/**
 * An edit is over before optimizing code or collecting garbage pays. Other events start git, and are better
 * off without: any such flag costs Node its built-in modules' bytecode.
 */
const EDIT_FLAGS = '--no-rehash-snapshot --max-opt=1 --min-semi-space-size=8';

/** Left to itself, Bun downloads missing packages, and loads what the working folder's files tell it to. */
const BUN_FLAGS = ['--no-install', '--config=/dev/null', '--env-file=/dev/null', '--tsconfig-override=/dev/null'];

/** The project's launcher, for Node's own search of `node_modules` folders. */
const AS_PACKAGE = 'vigia/bin/vigia.cjs';

/**
 * One command of which sh runs the first half and PowerShell the second, since a client's settings do not say which
 * it will use. The last line lets a client append a here-document, as Cursor does to Claude Code's commands.
 */
function forBothShells(sh: string, powerShell: string, onError = ''): string {
  return `${OPENING}${SH_SETUP}; ${sh}; exit 0 #>; trap {${onError}exit 0}; $env:NODE_OPTIONS=''; ${powerShell}\nexit 0`;
}

/** In PowerShell: runs Node, and if that fails the `vigia` on PATH. Windows PowerShell has no `||`. */
function nodeElseVigia(script: string, args: string): string {
  return `node ${script} ${args} 2>$null; if (!$?) {vigia ${args}}`;
}

/** For a client that needs one program and its arguments. */
function singleCommand(launcher: string, args: string): string {
  const fromPath = `child_process.spawnSync('vigia ${args}',{shell:true,stdio:[0,1]})`;
  return `node -e "try{require(process.argv[1])}catch{${fromPath}}" ${launcher} ${args}`;
}

export function hookArguments({ name }: CodingClient): string {
  return name === claude.name ? 'hook' : `hook --client ${name}`;
}

/** Runs this very copy of Vigía, and once that has gone the one on PATH. With neither, it names `fix` to the person. */
export function personalHook(client: CodingClient, runtime: Runtime, launcher: string, fix: string): CommandFor {
  const args = hookArguments(client);
  if (client.singleCommand) {
    if (runtime === 'bun') throw new UserError(`--runtime bun is not available for ${client.title}`);
    return () => singleCommand(process.platform === 'win32' ? powerShellWord(launcher) : shellWords(launcher), args);
  }
  const notice = `[vigia] Not found, so nothing is checked. Install it again and run: ${fix}`;
  return (occasion) =>
    personalCommand(runtime, launcher, args, occasion, occasion === 'start' && client.showsPerson ? notice : undefined);
}

export function personalCommand(runtime: Runtime, launcher: string, args: string, occasion: Occasion, notice?: string) {
  const echo = notice && `echo '${JSON.stringify({ systemMessage: notice })}'`;
  // The Node on PATH may be a slow shim or a project's old version; this one may go with the next upgrade.
  const attempts = [`${runtimeCall(runtime, occasion)} "$v" ${args}`, `node "$v" ${args}`, `vigia ${args}`];
  const sh = `v=${shellWords(launcher)}; ${[...attempts, ...(echo ? [echo] : [])].join(' || ')}`;
  return forBothShells(sh, nodeElseVigia(powerShellWord(launcher), args), echo && `${echo}; `);
}

function runtimeCall(runtime: Runtime, occasion: Occasion): string {
  if (runtime === 'node') return nodeCall(shellWords(realpathSync(process.execPath)), occasion);
  const bun = which.sync('bun', { nothrow: true });
  if (!bun) throw new UserError('bun is not on PATH; install it, or leave out --runtime');
  // An edit is over before compiling to machine code pays.
  const jit = occasion === 'edit' ? ' BUN_JSC_useJIT=0' : '';
  return `BUN_OPTIONS=${jit} ${shellWords(realpathSync(bun))} ${BUN_FLAGS.join(' ')}`;
}

function nodeCall(node: string, occasion: Occasion): string {
  return occasion === 'edit' ? `${node} ${EDIT_FLAGS}` : node;
}

/** Runs the project's own Vigía, else the one on PATH, else nothing. Never `npx`: the name on npm is not ours. */
export function sharedHook(client: CodingClient): CommandFor {
  const args = hookArguments(client);
  if (client.singleCommand) return () => singleCommand(AS_PACKAGE, args);
  // Claude Code's hooks follow the agent's `cd`.
  const [shStart, powerShellStart] =
    client === claude ? ['cd "$CLAUDE_PROJECT_DIR"; ', 'cd $env:CLAUDE_PROJECT_DIR; '] : ['', ''];
  const find = `${shStart}v=${IN_PROJECT}; until [ -f $v ] || [ . -ef .. ]; do cd .. || break; done`;
  return (occasion) =>
    forBothShells(
      `${find}; [ -f $v ] && ${nodeCall('node', occasion)} $v ${args} || vigia ${args}`,
      powerShellStart + nodeElseVigia(`-r ${AS_PACKAGE} -e 0 vigia`, args),
    );
}

/** What `hooks/hooks.json` holds. Claude Code names the plugin's folder. */
export function pluginHook(script: string, occasion: Occasion): string {
  return forBothShells(
    `${nodeCall('node', occasion)} "$CLAUDE_PLUGIN_ROOT/${script}" hook`,
    `node "$env:CLAUDE_PLUGIN_ROOT/${script}" hook 2>$null`,
  );
}

/** The launcher that the team's command finds from a folder: the project's, or the `vigia` on PATH. */
export function sharedLauncher(start: string): string | undefined {
  const path = join(start, IN_PROJECT);
  if (existsSync(path)) return path;
  return start === dirname(start)
    ? (which.sync('vigia', { nothrow: true }) ?? undefined)
    : sharedLauncher(dirname(start));
}

/** The launcher's path, if a command holds one of a Windows machine. */
export function launcherNamedIn(command: string): string | undefined {
  const [, quoted, plain] = /(?:node|\}") (?:'((?:[^']|'')+)'|([\w/.:-]+)) hook/.exec(command) ?? [];
  const path = quoted?.replaceAll("''", "'") ?? plain;
  return path && isAbsolute(path) ? path : undefined;
}

/** Whether a command does nothing but run Vigía. One that a person has built around it is theirs. */
export function isOwn(command: unknown, subcommand: 'hook' | 'statusline'): command is string {
  if (typeof command !== 'string') return false;
  const call = `(vigia(\\.cjs)?|start\\.cjs)['"]? ${subcommand}( --client[ =]\\w+)?`;
  const inShell = (command.startsWith(OPENING) && command.endsWith('\nexit 0')) || isFromFirstRelease(command);
  if (inShell) return new RegExp(call).test(command);
  return new RegExp(`^(node -e "try\\{require\\(process.*)?${call}$`).test(command);
}

/** The options that would make `init` write a command for the same runtime again. */
export function runtimeOptions(command: string): string[] {
  return command.includes(' --no-install ') ? ['--runtime', 'bun'] : [];
}

// Version 0.1.0 wrote commands for sh alone. They still work, and `init` and `uninstall` know them as Vigía's.

const FIRST_OPENING = 'exec 2>/dev/null; unset NODE_EXTRA_CA_CERTS NODE_OPTIONS BUN_OPTIONS; ';

export function isFromFirstRelease(command: string): boolean {
  return command.startsWith(FIRST_OPENING) && command.endsWith('; exit 0');
}

/** Every command that a version of `init` has written for a team. */
export function sharedCommands(client: CodingClient): string[] {
  const args = hookArguments(client);
  const start = client === claude ? 'cd "$CLAUDE_PROJECT_DIR"; ' : '';
  const find = `${start}own=${IN_PROJECT}; until [ -f $own ] || [ . -ef .. ]; do cd .. || break; done`;
  const flags =
    '--no-rehash-snapshot --no-regexp-peephole-optimization --regexp-tier-up-ticks=100 --min-semi-space-size=4';
  const first = ['', `node ${flags} $own ${args} || [ $? != 9 ] || `].map(
    (tuned) =>
      `${FIRST_OPENING}${find}; if [ -f $own ]; then ${tuned}node $own ${args}; else vigia ${args}; fi; exit 0`,
  );
  return [sharedHook(client)('edit'), sharedHook(client)('other'), ...first];
}
