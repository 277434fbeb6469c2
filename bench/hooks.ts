import { readFileSync } from 'node:fs';
import { join } from 'node:path';

type Hooks = Record<string, { matcher?: string; hooks: { command: string }[] }[]>;

/** The shell commands that Claude Code would run for an event. */
export type HooksFor = (event: string, tool?: string) => string[];

/** Reads what `vigia init` installed in a repository. */
export function installedHooks(root: string): HooksFor {
  const hooks: Hooks = JSON.parse(readFileSync(join(root, '.claude/settings.local.json'), 'utf8')).hooks;
  return (event, tool) =>
    (hooks[event] ?? [])
      .filter(({ matcher }) => !tool || !matcher || new RegExp(`^(${matcher})$`).test(tool))
      .flatMap((entry) => entry.hooks.map(({ command }) => command));
}
