import { claude } from '../clients/claude.ts';
import type { JsonFile } from '../workspace/json-file.ts';
import type { Repo } from '../workspace/repo.ts';
import { isOwn } from './hook-command.ts';
import { type Place, placesOf, trySettings } from './places.ts';

/** Claude Code draws the line before Stop hooks have run, and not again unless it polls. */
const REFRESH_SECONDS = 5;

export function hasOwnStatusLine(settings: JsonFile): boolean {
  return isOwn(settings.get(['statusLine', 'command']), 'statusline');
}

/** Where the person has a status line of their own, or may have: a file that cannot be read could hold one. */
export function personsStatusLine(repo: Repo | undefined): Place | undefined {
  return placesOf(claude, repo).find((place) => {
    const settings = trySettings(place);
    return settings instanceof Error || (settings.get(['statusLine']) !== undefined && !hasOwnStatusLine(settings));
  });
}

export function setStatusLine(settings: JsonFile, command: string): void {
  if (hasOwnStatusLine(settings)) settings.set(['statusLine', 'command'], command);
  else settings.set(['statusLine'], { type: 'command', command, refreshInterval: REFRESH_SECONDS });
}

export function removeStatusLine(settings: JsonFile): void {
  if (hasOwnStatusLine(settings)) settings.remove(['statusLine']);
}

/** There is one slot, so the two have to share a command. */
export function howToCombine({ name }: Place, vigia: string): string[] {
  return [
    `Your status line in ${name} stays. To show Vigía's mark too, set "refreshInterval": ${REFRESH_SECONDS} there`,
    'and make its command a script like this:',
    '  input=$(cat)',
    `  printf %s "$input" | your-command`,
    `  printf %s "$input" | ${vigia} statusline`,
  ];
}
