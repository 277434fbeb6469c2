import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { closeSync, cpSync, mkdirSync, openSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ENV, PROJECT, scratch } from '../support/repo.ts';
import { installed } from './index.ts';

// Runs Vigía on Node for Windows, under Wine. There is no git for Windows here: `git-relay.cjs` hands each call to
// this machine's git.

const RELAY = join(import.meta.dirname, 'git-relay.cjs');

/** Wine shows the whole file system as drive Z. */
export const windowsPath = (path) => `Z:${path.replaceAll('/', '\\')}`;

/** The built package, with the packages that npm would install for another platform. Returns its launcher. */
export function installFor(os, cpu) {
  const folder = join(scratch(), 'Program Files');
  mkdirSync(folder);
  const { dependencies, optionalDependencies } = JSON.parse(readFileSync(join(PROJECT, 'package.json'), 'utf8'));
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ dependencies, optionalDependencies }));
  const options = [`--os=${os}`, `--cpu=${cpu}`, '--ignore-scripts', '--no-audit', '--no-fund', '--prefix', folder];
  execFileSync('npm', ['install', ...options], { stdio: 'pipe' });
  const filter = (path) => !path.endsWith('bytecode');
  for (const part of ['bin', 'dist']) cpSync(join(PROJECT, part), join(folder, part), { recursive: true, filter });
  return join(folder, 'bin/vigia.cjs');
}

export function startWine() {
  const [prefix, mailbox, programs] = [scratch(), scratch(), scratch()];
  symlinkSync(installed('node-windows'), join(programs, 'node.exe'));
  const env = {
    ...ENV,
    WINEPREFIX: prefix,
    WINEDEBUG: '-all',
    // No offer to download .NET or a browser engine.
    WINEDLLOVERRIDES: 'mscoree,mshtml=',
    WINEPATH: windowsPath(programs),
    GIT_RELAY: windowsPath(mailbox),
    NODE_OPTIONS: `--require Z:${RELAY}`,
  };
  execFileSync('wine', ['winecfg', '-v', 'win10'], { env, stdio: 'ignore' });
  const relay = spawn(process.execPath, [RELAY, 'serve', mailbox], { env: ENV, stdio: 'ignore' });

  return {
    /** Node for Windows cannot use a Unix pipe, so its three streams are files. */
    node(args, { cwd, input = '' }) {
      const files = ['in', 'out', 'err'].map((name) => join(scratch(), name));
      writeFileSync(files[0], input);
      const stdio = files.map((file, index) => openSync(file, index === 0 ? 'r' : 'w'));
      const { status } = spawnSync('wine', [installed('node-windows'), ...args], { cwd, env, stdio });
      stdio.forEach(closeSync);
      return { status, stdout: readFileSync(files[1], 'utf8'), stderr: readFileSync(files[2], 'utf8') };
    },
    stop() {
      relay.kill();
      // Ends the processes of this prefix alone.
      spawnSync('wineserver', ['--kill'], { env });
    },
  };
}
