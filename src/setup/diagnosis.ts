import { claude } from '../clients/claude.ts';
import { type CodingClient, subscriptionsOf } from '../clients/client.ts';
import type { Config } from '../core/policy.ts';
import type { JsonFile } from '../workspace/json-file.ts';
import type { Repo } from '../workspace/repo.ts';
import { enabledPlugin } from './claude-plugin.ts';
import { clientPluginOf } from './client-plugin.ts';
import { covers, type Entry, ownEntries } from './entries.ts';
import { isTracked } from './git-exclude.ts';
import { hookArguments, isFromFirstRelease, runtimeOptions, sharedCommands, sharedLauncher } from './hook-command.ts';
import { NOT_FOUND, type Problem, switchesIn, unapprovedIn, wrongTypesIn } from './obstacles.ts';
import { callFor, mentionsVigia, type Place, placesOf, trySettings } from './places.ts';
import { hasOwnStatusLine, personsStatusLine } from './status-line.ts';
import { catchesSkip } from './trial.ts';

/** One thing that `doctor` found: working, worth knowing, or a problem. */
export type Result = { ok: string } | { note: string } | Problem;

interface Installation {
  place: Place;
  settings: JsonFile;
  entries: Entry[];
  pluginRoot?: string;
}

/** Whether Vigía works in one client here. Nothing, if it is in none of the client's settings. */
export async function diagnose(
  client: CodingClient,
  repo: Repo | undefined,
  config: Config | undefined,
): Promise<Result[]> {
  const opened = placesOf(client, repo).map((place) => ({ place, settings: trySettings(place) }));
  const unreadable = opened.flatMap(({ place, settings }) =>
    // A broken file of a client that Vigía was never set up for is none of its concern.
    settings instanceof Error && (client === claude || mentionsVigia(place))
      ? [{ problem: settings.message, fix: `correct it: until then ${client.title} skips the whole file` }]
      : [],
  );
  const files = opened.flatMap(({ place, settings }) => installationIn(place, settings));
  const { id, copy } = (client === claude && enabledPlugin(files.map(({ settings }) => settings))) || {};
  const absent =
    id && !copy
      ? [{ problem: `the plugin ${id} is enabled but not installed`, fix: `claude plugin install ${id}` }]
      : [];
  const plugins = copy ? installationIn(copy.place, trySettings(copy.place), copy.root) : [];
  const installs = [...files, ...plugins].filter(({ entries }) => entries.length > 0);
  if (installs.length === 0) return [...unreadable, ...absent];

  const trials: Result[] = [];
  for (const install of installs) trials.push(await trial(install, repo));
  return [
    ...unreadable,
    ...absent,
    ...files.flatMap(obstaclesIn),
    ...missingEvents(client, installs, config),
    ...hiddenStatusLine(files, repo),
    ...installs.flatMap(missingPlugin),
    ...trials,
    ...installs.flatMap(outdated),
  ];
}

function obstaclesIn({ place, settings, entries }: Installation): Problem[] {
  return [...switchesIn(place, settings), ...wrongTypesIn(place, settings), ...unapprovedIn(place, entries)];
}

function installationIn(place: Place, settings: JsonFile | Error, pluginRoot?: string): Installation[] {
  return settings instanceof Error ? [] : [{ place, settings, entries: ownEntries(place, settings), pluginRoot }];
}

function repair({ place, entries, pluginRoot }: Installation): string {
  return pluginRoot ? 'vigia init' : callFor('init', place, ...runtimeOptions(entries[0]?.command ?? ''));
}

function missingEvents(client: CodingClient, installs: readonly Installation[], config: Config | undefined): Problem[] {
  const entries = installs.flatMap((install) => install.entries);
  return Object.entries(subscriptionsOf(client, config)).flatMap(([event, tools]) => {
    const isCovered = (tool?: string) => entries.some((entry) => entry.event === event && covers(entry, tool));
    // Older entries knew fewer tools, which `outdated` says.
    const needed = entries.some(({ command }) => isFromFirstRelease(command)) ? client.editTools : tools;
    const missed = tools.filter((tool) => needed.includes(tool) && !isCovered(tool));
    if (tools.length > 0 ? missed.length === 0 : isCovered()) return [];
    const isBeforeTool = event === client.beforeTool.event;
    // The hook before edits is never put into the user's file.
    const fixable = installs.find(({ place }) => !isBeforeTool || place.scope !== 'user');
    const detail = `${missed.length > 0 ? ` for ${missed.join(', ')}` : ''}${isBeforeTool ? ', which vigia.json needs' : ''}`;
    const fix = fixable ? repair(fixable) : callFor('init', { client, scope: 'local' });
    return [{ problem: `${client.title} does not call Vigía on ${event}${detail}`, fix }];
  });
}

function outdated(install: Installation): Result[] {
  if (!install.entries.some(({ command }) => isFromFirstRelease(command))) return [];
  const gain = 'MCP tools, PowerShell and a Vigía that has moved';
  return [{ note: `the hooks in ${install.place.name} are from 0.1.0; to cover ${gain}, run: ${repair(install)}` }];
}

function missingPlugin(install: Installation): Problem[] {
  const plugin = clientPluginOf(install.place);
  if (!plugin || plugin.state === 'own') return [];
  return [{ problem: `Vigía's plugin is not at ${plugin.name}, so nothing runs its hooks`, fix: repair(install) }];
}

function hiddenStatusLine(sources: readonly Installation[], repo: Repo | undefined): Problem[] {
  const shown = sources.find(({ settings }) => settings.get(['statusLine']) !== undefined);
  const persons = shown && hasOwnStatusLine(shown.settings) && personsStatusLine(repo);
  if (!persons || !sources.some(({ place }) => place.path === persons.path)) return [];
  return [{ problem: `Vigía's status line in ${shown.place.name} hides yours in ${persons.name}`, fix: repair(shown) }];
}

async function trial(install: Installation, repo: Repo | undefined): Promise<Result> {
  const { place, entries, pluginRoot } = install;
  const { client, name } = place;
  const portable = sharedCommands(client);
  const commands = new Set(entries.map(({ command }) => command));
  const committed = repo && place.scope !== 'user' && (await isTracked(repo, place));
  for (const command of commands) {
    // Anyone may have written a committed command, and `doctor` must be safe to run in a fresh clone.
    if (committed && !portable.includes(command) && command !== `vigia ${hookArguments(client)}`) {
      return {
        problem: `the committed hook in ${name} is not the portable one, so it was not run`,
        fix: callFor('init', place),
      };
    }
    if (await catchesSkip(client, { start: command, edit: command }, repo?.root ?? process.cwd(), pluginRoot)) continue;
    if (repo && portable.includes(command) && !sharedLauncher(repo.root)) return NOT_FOUND;
    return { problem: `the hook in ${name} did not report a skipped test; Vigía may have moved`, fix: repair(install) };
  }
  return { ok: `${client.title}: the hook in ${name} caught a skipped test` };
}
