// A build of Vigía, copied so that it can be rebuilt during a run, with the hooks that its `init` installs.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { environmentIn } from '../environment.ts';
import { type HooksFor, installedHooks } from '../hooks.ts';
import { hashOfFiles } from './cache.ts';

export interface Build {
  hash: string;
  hooksFor: HooksFor;
}

export function installBuild(checkout: string, scratch: string): Build {
  const home = mkdtempSync(join(scratch, 'build-'));
  const copy = join(home, 'vigia');
  const filter = (path: string) => !path.endsWith('bytecode');
  for (const name of ['bin', 'dist', 'package.json'])
    cpSync(join(checkout, name), join(copy, name), { recursive: true, filter });
  symlinkSync(join(checkout, 'node_modules'), join(copy, 'node_modules'));

  const chunks = readdirSync(join(copy, 'dist')).filter((name) => name.startsWith('hook'));
  const hash = hashOfFiles(chunks.sort().map((name) => join(copy, 'dist', name)));

  const options = { cwd: join(home, 'repo'), env: environmentIn(home) };
  mkdirSync(options.cwd);
  execFileSync('git', ['init', '--quiet'], options);
  execFileSync(process.execPath, [join(copy, 'bin/vigia.cjs'), 'init'], options);
  return { hash, hooksFor: installedHooks(options.cwd) };
}
