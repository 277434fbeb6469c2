import { type Command, choice, parse } from '../cli/command.ts';
import { paint, print, showProgress } from '../cli/terminal.ts';
import { claude } from '../clients/claude.ts';
import { type Guards, subscriptionsOf, triggersOf } from '../clients/client.ts';
import { currentPolicy } from '../contract/load-policy.ts';
import { UserError } from '../core/errors.ts';
import { lazy } from '../core/lazy.ts';
import type { Config } from '../core/policy.ts';
import { refreshIndex } from '../project/function-index.ts';
import type { JsonFile } from '../workspace/json-file.ts';
import { reposBelow } from '../workspace/nested-repos.ts';
import { findRepo, type Repo } from '../workspace/repo.ts';
import { isObserverOff, markStorageNoticeGiven, STORAGE_NOTICE } from '../workspace/user-state.ts';
import { clientPluginOf } from './client-plugin.ts';
import { noteIfCreated } from './created.ts';
import { setEntries } from './entries.ts';
import { isPersonal, keepOutOfGit, letIntoGit } from './git-exclude.ts';
import {
  type CommandFor,
  personalCommand,
  personalHook,
  type Runtime,
  sharedHook,
  sharedLauncher,
} from './hook-command.ts';
import { lastingLauncher } from './lasting-launcher.ts';
import { shellWords } from './launcher.ts';
import { NOT_FOUND, type Problem, switchesIn, wrongTypesIn } from './obstacles.ts';
import {
  CLIENT_NAMES,
  callFor,
  chosenClient,
  chosenScope,
  openSettings,
  PLACE_OPTIONS,
  type Place,
  projectPlace,
  userPlace,
} from './places.ts';
import { howToCombine, personsStatusLine, removeStatusLine, setStatusLine } from './status-line.ts';
import { catchesSkip } from './trial.ts';
import { chosenVerify, setVerify } from './verify-switch.ts';

const INDEX_LIMIT_MS = 10_000;

const FAILED_TRIAL: Problem = { problem: 'the hook missed a skipped test in a trial', fix: 'run `vigia doctor`' };

export const init: Command = {
  summary: "Add Vigía's hooks to a coding agent's settings",
  usage: `vigia init [--client NAME] [--shared | --user] [--runtime bun] [--verify]

With no options: Claude Code, for you alone, in this repository or in the
repositories that this folder holds.

  --client NAME   ${CLIENT_NAMES}
  --shared        Write portable hooks for the team to commit
  --user          Cover every repository and worktree of yours
  --runtime bun   Run the hook with Bun, which starts faster than Node
  --verify        Run \`vigia verify\` in the background after each turn that changed
                  code. For you alone; --no-verify turns it off again`,

  async run(args) {
    const { values } = parse(args, {
      ...PLACE_OPTIONS,
      runtime: { type: 'string' },
      verify: { type: 'boolean' },
      'no-verify': { type: 'boolean' },
    });
    const client = chosenClient(values.client);
    const runtime = choice('runtime', values.runtime, ['node', 'bun']);
    const scope = chosenScope(values) ?? 'local';
    const verifies = chosenVerify(values, scope);
    const repo = findRepo(process.cwd());
    const watched = repo ? [repo] : reposBelow(process.cwd());
    if (!repo && (scope === 'shared' || (scope === 'local' && watched.length === 0))) {
      throw new UserError('not inside a git repository; use --user to cover all of yours');
    }
    const place = scope === 'user' ? userPlace(client) : projectPlace(client, scope, repo);
    const owner = scope === 'user' ? undefined : repo;
    const configs = await configsOf(scope === 'user' && !repo ? [] : watched);
    print(...(await install({ place, runtime, repo, owner, configs, launcher: lazy(() => lastingLauncher(owner)) })));
    if (verifies !== undefined) print(setVerify(scope === 'user' ? [undefined] : watched, verifies));
    if (owner) await indexFunctions(owner);
    return 0;
  },
};

interface Request {
  place: Place;
  runtime: Runtime;
  /** The repository that `init` runs in. */
  repo: Repo | undefined;
  /** The same, if the settings are its own and not the user's. */
  owner: Repo | undefined;
  /** Of that repository, or of those below the working folder. */
  configs: readonly Config[];
  launcher(): string;
}

/** Spares the `duplicate` rule's first run this work. What fails or is left over is done then. */
async function indexFunctions(repo: Repo): Promise<void> {
  showProgress("Reading the project's functions…");
  await refreshIndex(repo, { limitMs: INDEX_LIMIT_MS }).catch(() => {});
  showProgress('');
}

async function configsOf(repos: readonly Repo[]): Promise<Config[]> {
  const policies = await Promise.all(repos.map((repo) => currentPolicy(repo)));
  return policies.flatMap(({ config }) => config ?? []);
}

function guardsOf(configs: readonly Config[]): Guards {
  return {
    enforce: configs.some(({ enforce }) => enforce),
    approval: configs.find(({ approval }) => approval)?.approval,
  };
}

/** Returns the report. Nothing is written until everything has been read. */
async function install(request: Request): Promise<string[]> {
  const { place, runtime, owner, configs, launcher } = request;
  const { client, name } = place;
  const settings = openSettings(place);
  const forTeam = owner !== undefined && !(await isPersonal(owner, place));
  if (forTeam && runtime === 'bun') {
    throw new UserError(`${name} is for the team, and --runtime is a choice for this machine; try --user`);
  }
  const commandFor = forTeam ? sharedHook(client) : personalHook(client, runtime, launcher(), callFor('init', place));
  setEntries(settings, place, triggersOf(client, place.scope === 'user' ? undefined : guardsOf(configs)), commandFor);
  const statusNotes = client === claude ? await offerStatusLine(request, settings) : [];
  const changed = await save(request, settings, forTeam);
  const problems = [...settingsProblems(request, settings), ...(await trialProblems(request, commandFor, forTeam))];

  return [
    `${paint('green', '✓')} Vigía ${changed ? 'is now' : 'was already'} set up for ${client.title}, in ${name}`,
    ...(forTeam ? teamNotes(place) : []),
    ...(client.advice ? [client.advice] : []),
    ...statusNotes,
    ...storageNotice(configs),
    ...problems.map(({ problem, fix }) => `${paint('yellow', '!')} ${problem}: ${fix}`),
  ];
}

/** Returns whether there was anything to write. */
async function save({ place, owner }: Request, settings: JsonFile, forTeam: boolean): Promise<boolean> {
  const plugin = clientPluginOf(place);
  const pluginChanged = plugin?.save() ?? false;
  for (const file of plugin ? [place, plugin] : [place]) {
    if (owner) await (forTeam ? letIntoGit : keepOutOfGit)(owner, file);
  }
  return noteIfCreated(place.path, settings.save) || pluginChanged;
}

function storageNotice(configs: readonly Config[]): string[] {
  if (isObserverOff() || (configs.length === 1 && configs[0]?.observer === false)) return [];
  try {
    markStorageNoticeGiven();
  } catch {
    // Then the hook says it once more.
  }
  return [`Note: ${STORAGE_NOTICE}.`];
}

function settingsProblems({ place, configs }: Request, settings: JsonFile): Problem[] {
  const { client, scope } = place;
  const problems = [...switchesIn(place, settings), ...wrongTypesIn(place, settings)];
  if (scope !== 'user' || !(client.beforeTool.event in subscriptionsOf(client, guardsOf(configs)))) return problems;
  const fix = `run \`${callFor('init', { client, scope: 'local' })}\` too`;
  return [...problems, { problem: 'vigia.json needs a hook before edits, which each repository gets for itself', fix }];
}

/** The trial also leaves the bytecode that spares the first real edit from compiling. */
async function trialProblems({ place, repo }: Request, commandFor: CommandFor, forTeam: boolean): Promise<Problem[]> {
  const folder = repo?.root ?? process.cwd();
  if (forTeam && !sharedLauncher(folder)) return [NOT_FOUND];
  const commands = { start: commandFor('start'), edit: commandFor('edit') };
  return (await catchesSkip(place.client, commands, folder)) ? [] : [FAILED_TRIAL];
}

function teamNotes(place: Place): string[] {
  const { client, scope, name } = place;
  const plugin = clientPluginOf(place);
  const commit = plugin ? `Commit it, with ${plugin.name}` : 'Commit it';
  const notes = [`${commit}: ${name} names no path of this machine, and is silent for anyone without Vigía.`];
  if (client === claude && scope === 'shared') {
    notes.push('Claude Code reads it only when started at the root; plain `vigia init` covers subfolders too.');
  }
  return notes;
}

/** A status line in the team's file would displace every teammate's own, so it goes into the person's. */
async function offerStatusLine({ place, runtime, repo, owner, launcher }: Request, settings: JsonFile) {
  const slot = owner ? projectPlace(claude, 'local', owner) : place;
  if (owner && !(await isPersonal(owner, slot))) return [];
  const slotSettings = slot.path === place.path ? settings : openSettings(slot);
  const persons = personsStatusLine(repo);
  if (!persons) setStatusLine(slotSettings, personalCommand(runtime, launcher(), 'statusline', 'edit'));
  else if (place.scope !== 'user') removeStatusLine(slotSettings);
  if (owner && slotSettings !== settings && slotSettings.changed()) {
    await keepOutOfGit(owner, slot);
    noteIfCreated(slot.path, slotSettings.save);
  }
  return persons ? howToCombine(persons, shellWords('node', launcher())) : [];
}
