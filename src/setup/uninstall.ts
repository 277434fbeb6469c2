import { join } from 'node:path';
import { type Command, parse } from '../cli/command.ts';
import { print } from '../cli/terminal.ts';
import { CLIENTS } from '../clients/index.ts';
import { exists, findRepo, type Repo } from '../workspace/repo.ts';
import { removeCreatedSettings } from './created.ts';
import { ownEntries, removeEntries } from './entries.ts';
import { isTracked, letIntoGit } from './git-exclude.ts';
import {
  chosenClient,
  chosenScope,
  mentionsVigia,
  openSettings,
  PLACE_OPTIONS,
  type Place,
  placesOf,
  type Scope,
} from './places.ts';
import { removeStatusLine } from './status-line.ts';

export const uninstall: Command = {
  name: 'uninstall',
  summary: "Remove Vigía's entries from the agents' settings, and nothing else",
  usage: `vigia uninstall [--client NAME] [--shared | --user]

With no options: from every client's settings, this repository's and your own.

  --client NAME   Only claude, codex, gemini or copilot
  --shared        Only from the team's file
  --user          Only from the file that covers all your repositories`,

  async run(args) {
    const { values } = parse(args, PLACE_OPTIONS);
    const scope = chosenScope(values);
    const repo = findRepo(process.cwd());
    // All are read first, so that one that cannot be read leaves every one as it was.
    const files = (values.client === undefined ? CLIENTS : [chosenClient(values.client)])
      .flatMap((client) => placesOf(client, repo))
      .filter((place) => isIn(scope, place) && mentionsVigia(place))
      .map((place) => ({ place, settings: openSettings(place) }));

    const report: string[] = [];
    for (const { place, settings } of files) {
      removeEntries(settings, ownEntries(settings));
      removeStatusLine(settings);
      if (!settings.save()) continue;
      await deleteIfEmpty(place, repo);
      report.push(`Removed Vigía from ${place.name}`);
    }
    if (report.length === 0) print('Vigía is in none of these settings; nothing to remove.');
    else print(...report, 'Its records stay in .vigia/ and .git/vigia/, which you can delete.');
    return 0;
  },
};

function isIn(scope: Scope | undefined, place: Place): boolean {
  return !scope || place.scope === scope || (scope === 'shared' && place.name === place.client.files.shared);
}

async function deleteIfEmpty(place: Place, repo: Repo | undefined): Promise<void> {
  const owner = place.scope === 'user' ? undefined : repo;
  if (owner && (await isTracked(owner, place))) return;
  if (!removeCreatedSettings(place)) return;
  // Worktrees share the list of ignored files, and another may still have its own settings.
  if (owner && !exists(join(owner.commonDir, 'worktrees'))) letIntoGit(owner, place);
}
