import { dirname, join } from 'node:path';
import { type Command, parse } from '../cli/command.ts';
import { print } from '../cli/terminal.ts';
import { claude } from '../clients/claude.ts';
import { CLIENTS } from '../clients/index.ts';
import { UserError } from '../core/errors.ts';
import { setVerifiesAfterTurns } from '../workspace/background-verify.ts';
import { statOf } from '../workspace/files.ts';
import type { JsonFile } from '../workspace/json-file.ts';
import { exists, findRepo, type Repo } from '../workspace/repo.ts';
import { enabledPlugin } from './claude-plugin.ts';
import { clientPluginOf } from './client-plugin.ts';
import { isCreated, removeWithFolders } from './created.ts';
import { ownEntries, removeEntries } from './entries.ts';
import { isPersonal, isTracked, letIntoGit } from './git-exclude.ts';
import {
  CLIENT_NAMES,
  callFor,
  chosenClient,
  chosenScope,
  mentionsVigia,
  openSettings,
  PLACE_OPTIONS,
  type Place,
  placesOf,
  projectPlace,
  trySettings,
} from './places.ts';
import { hasOwnStatusLine, removeStatusLine } from './status-line.ts';

const RECORDS =
  'Its records stay: `vigia drift forget` erases your prompts, and you can delete .vigia/ and .git/vigia/.';

export const uninstall: Command = {
  summary: 'Undo `vigia init`, and name the settings that still hold Vigía',
  usage: `vigia uninstall [--client NAME] [--shared | --user | --all]

With no options: from your own Claude Code settings in this repository.

  --client NAME   ${CLIENT_NAMES}
  --shared        From the team's file
  --user          From the file that covers all your repositories
  --all           From all three, and without --client for every client`,

  async run(args) {
    const { values } = parse(args, { ...PLACE_OPTIONS, all: { type: 'boolean' } });
    const [client, scope] = [chosenClient(values.client), chosenScope(values)];
    if (values.all && scope) throw new UserError('choose one of --shared, --user and --all');
    const repo = findRepo(process.cwd());
    const places = await placesWithVigia(repo);
    // A scope alone has always covered every client.
    const anyClient = values.client === undefined && (values.all || scope !== undefined);
    const isInScope = (place: Place) => place.scope === (scope ?? 'local') && !isInherited(place, repo);
    const chosen = places.filter((place) => (anyClient || place.client === client) && (values.all || isInScope(place)));
    // All are read first, so that one that cannot be read leaves every one as it was.
    const files = chosen.map((place) => ({ place, settings: openSettings(place) }));

    const removed: string[] = [];
    for (const { place, settings } of files) {
      if (await removeFrom(place, settings, repo)) removed.push(`Removed Vigía from ${place.name}`);
    }
    // It runs the project's code, so it must not come back unasked with a later `init`.
    if (repo && (values.all || !scope)) setVerifiesAfterTurns(repo, false);
    if (values.all || scope === 'user') setVerifiesAfterTurns(undefined, false);
    const left = places.flatMap((place) => whatIsLeft(place, repo));
    if (removed.length > 0) print(...removed, ...left, RECORDS);
    else print('Vigía is in none of these settings; nothing to remove.', ...left);
    return 0;
  },
};

/** A file that git sees is the team's, whatever the client calls it. */
async function placesWithVigia(repo: Repo | undefined): Promise<Place[]> {
  const places = CLIENTS.flatMap((client) => placesOf(client, repo)).filter(mentionsVigia);
  const isTeams = async (place: Place) => repo && place.scope === 'local' && !(await isPersonal(repo, place));
  return Promise.all(places.map(async (place) => ((await isTeams(place)) ? { ...place, scope: 'shared' } : place)));
}

/** Whether it lies in the main worktree, and this is a linked one. */
function isInherited({ client, scope, path }: Place, repo: Repo | undefined): boolean {
  return scope === 'local' && path !== projectPlace(client, scope, repo).path;
}

/** Returns whether Vigía was there. */
async function removeFrom(place: Place, settings: JsonFile, repo: Repo | undefined): Promise<boolean> {
  const owner = place.scope === 'user' ? undefined : repo;
  removeEntries(settings, ownEntries(place, settings));
  removeStatusLine(settings);
  if (!settings.changed()) return false;

  const plugin = clientPluginOf(place);
  if (plugin?.state === 'own') removeFile(plugin, owner);
  // A plugin's list of hooks has no other reader.
  const isOwnFile = plugin !== undefined || (isCreated(place.path) && !(owner && (await isTracked(owner, place))));
  const onlyVersion = place.client.flatSettings && Object.keys(settings.get([]) ?? {}).join() === 'version';
  if (isOwnFile && onlyVersion) settings.remove(['version']);
  if (isOwnFile && settings.isEmpty() && statOf(place.path)?.isFile()) removeFile(place, owner);
  else settings.save();
  return true;
}

function removeFile(file: { path: string }, owner: Repo | undefined): void {
  // Worktrees share the list of ignored files, and another may still have its own settings.
  if (owner && !exists(join(owner.commonDir, 'worktrees'))) letIntoGit(owner, file);
  removeWithFolders(file.path);
}

function whatIsLeft(place: Place, repo: Repo | undefined): string[] {
  const settings = trySettings(place);
  if (settings instanceof Error) return [`Could not look: ${settings.message}`];
  const plugin = place.client === claude ? enabledPlugin([settings]) : undefined;
  const left = plugin ? [`Still there as a plugin. To remove it: claude plugin uninstall ${plugin.id}`] : [];
  if (ownEntries(place, settings).length === 0 && !hasOwnStatusLine(settings)) return left;
  const where = isInherited(place, repo) ? `, in ${dirname(dirname(place.path))}` : '';
  return [...left, `Still in ${place.name}. To remove it${where}: ${callFor('uninstall', place)}`];
}
