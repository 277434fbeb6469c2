import { type Command, choice, parse } from '../cli/command.ts';
import { paint, print } from '../cli/terminal.ts';
import { claude } from '../clients/claude.ts';
import { subscriptionsOf, triggersOf } from '../clients/client.ts';
import { currentPolicy } from '../contract/load-policy.ts';
import { UserError } from '../core/errors.ts';
import { lazy } from '../core/lazy.ts';
import type { Config } from '../core/policy.ts';
import type { JsonFile } from '../workspace/json-file.ts';
import { findRepo, type Repo } from '../workspace/repo.ts';
import { saveSettings } from './created.ts';
import { setEntries } from './entries.ts';
import { isPersonal, keepOutOfGit, letIntoGit } from './git-exclude.ts';
import { shellWords } from './launcher.ts';
import { NOT_FOUND, type Problem, switchesIn, wrongTypesIn } from './obstacles.ts';
import {
  chosenClient,
  chosenScope,
  initCall,
  openSettings,
  PLACE_OPTIONS,
  type Place,
  repoPlace,
  userPlace,
} from './places.ts';
import {
  type CommandFor,
  hookArguments,
  lastingLauncher,
  personalCommand,
  type Runtime,
  sharedCommand,
  sharedCommandFindsVigia,
} from './shell-command.ts';
import { howToCombine, personsStatusLine, removeStatusLine, setStatusLine } from './status-line.ts';
import { catchesSkip } from './trial.ts';

const STORAGE_NOTICE = [
  "Your prompts and the agent's edits are stored for 14 days in .git/vigia/, for `vigia drift`.",
  'They never leave this machine. To store none, put "observer": false in vigia.json.',
];

const FAILED_TRIAL: Problem = { problem: 'the hook missed a skipped test in a trial', fix: 'run `vigia doctor`' };

export const init: Command = {
  name: 'init',
  summary: "Add Vigía's hooks to a coding agent's settings",
  usage: `vigia init [--client NAME] [--shared | --user] [--runtime bun]

With no options: Claude Code, in this repository, for you alone.

  --client NAME   claude, codex, gemini or copilot
  --shared        Write portable hooks for the team to commit
  --user          Cover every repository and worktree of yours
  --runtime bun   Run the hook with Bun, which starts faster than Node`,

  async run(args) {
    const { values } = parse(args, { ...PLACE_OPTIONS, runtime: { type: 'string' } });
    const client = chosenClient(values.client);
    const runtime = choice('runtime', values.runtime, ['node', 'bun']);
    if (process.platform === 'win32' && client !== claude) {
      throw new UserError(`the hook needs a POSIX shell, which ${client.title} does not use on Windows; run it in WSL`);
    }
    const scope = chosenScope(values) ?? 'local';
    const repo = findRepo(process.cwd());
    const owner = scope === 'user' ? undefined : repo;
    if (scope !== 'user' && !repo) throw new UserError('not inside a git repository; use --user to cover all of yours');
    const place = repo && scope !== 'user' ? repoPlace(client, scope, repo) : userPlace(client);
    print(...(await install({ place, runtime, repo, owner, launcher: lazy(() => lastingLauncher(owner)) })));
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
  launcher(): string;
}

/** Returns the report. Nothing is written until everything has been read. */
async function install(request: Request): Promise<string[]> {
  const { place, runtime, repo, owner, launcher } = request;
  const { client, name } = place;
  const settings = openSettings(place);
  const config = repo && (await currentPolicy(repo)).config;
  const portable = owner !== undefined && !(await isPersonal(owner, place));
  if (portable && runtime === 'bun') {
    throw new UserError(`${name} is for the team, and --runtime is a choice for this machine; try --user`);
  }
  const commandFor = portable ? sharedCommand(client) : personalCommand(runtime, launcher());
  setEntries(settings, place, triggersOf(client, owner && config), commandFor);
  const statusNotes = client === claude ? await offerStatusLine(request, settings) : [];

  if (owner) await (portable ? letIntoGit : keepOutOfGit)(owner, place);
  const state = saveSettings(place, settings) ? 'is now' : 'was already';

  const problems = [
    ...settingsProblems(request, settings, config),
    ...(await trialProblems(request, commandFor, portable)),
  ];
  return [
    `${paint('green', '✓')} Vigía ${state} set up for ${client.title}, in ${name}`,
    ...(portable ? teamNotes(place) : []),
    ...(client.advice ? [client.advice] : []),
    ...statusNotes,
    ...(config?.observer === false ? [] : STORAGE_NOTICE),
    ...problems.map(({ problem, fix }) => `${paint('yellow', '!')} ${problem}: ${fix}`),
  ];
}

function settingsProblems({ place, owner }: Request, settings: JsonFile, config: Config | undefined): Problem[] {
  const { client } = place;
  const problems = [...switchesIn(place, settings), ...wrongTypesIn(place, settings)];
  if (owner || !(client.beforeTool.event in subscriptionsOf(client, config))) return problems;
  const fix = `run \`${initCall({ client, scope: 'local' })}\` too`;
  return [...problems, { problem: 'vigia.json needs a hook before edits, which each repository gets for itself', fix }];
}

/** The trial also leaves the bytecode that spares the first real edit from compiling. */
async function trialProblems({ place, repo }: Request, commandFor: CommandFor, portable: boolean): Promise<Problem[]> {
  if (portable && repo && !sharedCommandFindsVigia(repo)) return [NOT_FOUND];
  const args = hookArguments(place.client);
  const commands = { start: commandFor(args, false), edit: commandFor(args, true) };
  return (await catchesSkip(place.client, commands, repo?.root ?? process.cwd())) ? [] : [FAILED_TRIAL];
}

function teamNotes({ client, scope, name }: Place): string[] {
  const notes = [`Commit it: ${name} names no path of this machine, and is silent for anyone without Vigía.`];
  if (client === claude && scope === 'shared') {
    notes.push('Claude Code reads it only when started at the root; plain `vigia init` covers subfolders too.');
  }
  return notes;
}

/** A status line in the team's file would displace every teammate's own, so it goes into the person's. */
async function offerStatusLine({ place, runtime, repo, owner, launcher }: Request, settings: JsonFile) {
  const slot = owner ? repoPlace(claude, 'local', owner) : place;
  if (owner && !(await isPersonal(owner, slot))) return [];
  const slotSettings = slot.path === place.path ? settings : openSettings(slot);
  const persons = personsStatusLine(repo);
  if (!persons) setStatusLine(slotSettings, personalCommand(runtime, launcher())('statusline', true));
  else if (owner) removeStatusLine(slotSettings);
  if (owner && slotSettings !== settings && slotSettings.changed()) {
    await keepOutOfGit(owner, slot);
    saveSettings(slot, slotSettings);
  }
  return persons ? howToCombine(persons, shellWords('node', launcher())) : [];
}
