import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ensureFolder, readOwn, statOf } from '../workspace/files.ts';
import { launcherPath, shellWords } from './launcher.ts';

const OWN_SCRIPT = /^#!\/bin\/sh\nexec .*vigia\.cjs['"]? "\$@"\n$/;

/** At a session's start, makes `vigia` a command in the agent's shell, where the client offers a way. */
export function exposeCommand(): void {
  const envFile = process.env.CLAUDE_ENV_FILE;
  if (!envFile) return;
  try {
    // A program rather than a shell function, so that git hooks and scripts find it too.
    const folder = join(dirname(envFile), 'vigia-bin');
    const call = shellWords(process.execPath, ...(process.versions.bun ? process.execArgv : []), launcherPath());
    const script = join(folder, 'vigia');
    ensureFolder(folder);
    if (statOf(script) && !OWN_SCRIPT.test(readOwn(script) ?? '')) return;
    writeFileSync(script, `#!/bin/sh\nexec ${call} "$@"\n`, { mode: 0o755 });
    // In Git Bash, the colon of `C:` would split the path in two.
    const line = `\nexport PATH=${shellWords(folder.replace(/^(\w):/, '/$1'))}:"$PATH"\n`;
    if (!existsSync(envFile) || !readFileSync(envFile, 'utf8').includes(line)) appendFileSync(envFile, line);
  } catch {
    // The session can be watched without it.
  }
}
