import { CLAUDE, subscriptionsOf, type Wiring } from '../../clients/wiring.ts';
import { UserError } from '../../core/errors.ts';
import type { JsonFile } from '../../workspace/json-file.ts';
import { findRepo, type Repo } from '../../workspace/repo.ts';
import { type Command, choice, parse } from '../command.ts';
import { currentTerms } from '../contract/terms.ts';
import { paint, print } from '../terminal.ts';
import { setEntries } from './entries.ts';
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
  type Scope,
  userPlace,
} from './places.ts';
import { isPersonal, keepOutOfGit, letIntoGit } from './privacy.ts';
import {
  hookArguments,
  lastingLauncher,
  machineLaunch,
  portableFinds,
  portableLaunch,
  type Runtime,
} from './shell-command.ts';
import { howToCombine, personsStatusLine, removeStatusLine, setStatusLine } from './status-line.ts';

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
    if (process.platform === 'win32' && client !== CLAUDE) {
      throw new UserError(`the hook needs a POSIX shell, which ${client.title} does not use on Windows; run it in WSL`);
    }
    const repo = findRepo(process.cwd());
    print(...(await install(placeFor(client, chosenScope(values) ?? 'local', repo), runtime, repo)));
    return 0;
  },
};

function placeFor(client: Wiring, scope: Scope, repo: Repo | undefined): Place {
  if (scope === 'user') return userPlace(client);
  if (!repo) throw new UserError('not inside a git repository; use --user to cover all of yours');
  return repoPlace(client, scope, repo);
}

/** Returns the report. Nothing is written until everything has been read. */
async function install(place: Place, runtime: Runtime, repo: Repo | undefined): Promise<string[]> {
  const { client, scope, name } = place;
  const settings = openSettings(place);
  const config = repo && (await currentTerms(repo)).config;
  const home = scope === 'user' ? undefined : repo;
  const portable = home !== undefined && !(await isPersonal(home, place));
  if (portable && runtime === 'bun') {
    throw new UserError(`${name} is for the team, and --runtime is a choice for this machine; add --user instead`);
  }
  const launch = portable ? portableLaunch(client) : machineLaunch(runtime, home);
  setEntries(settings, place, subscriptionsOf(client, home && config), launch(hookArguments(client)));
  const statusNotes = client === CLAUDE ? await offerStatusLine(place, settings, runtime, repo) : [];

  if (home && portable) letIntoGit(home, place);
  else if (home) await keepOutOfGit(home, place);
  const state = settings.save() ? 'now watches' : 'already watches';

  const lacksGate = !home && client.gate.event in subscriptionsOf(client, config);
  return [
    `${paint('green', '✓')} Vigía ${state} ${client.title} ${scope === 'user' ? 'in all your repositories' : 'here'}: ${name}`,
    ...(home && portable ? teamNotes(place, home) : []),
    ...(lacksGate
      ? [
          `vigia.json asks for a hook before edits, which is per repository: run \`${initCall({ client, scope: 'local' })}\` too.`,
        ]
      : []),
    ...(client.advice ? [client.advice] : []),
    ...statusNotes,
    ...(config?.observer === false ? [] : [STORAGE_NOTICE]),
    ...[...switchesIn(place, settings), ...wrongTypesIn(place, settings)].map(warning),
    'Check it with `vigia doctor`.',
  ];
}

const STORAGE_NOTICE = `Your prompts and the agent's edits are stored in .git/vigia/ for 14 days, for \`vigia drift\`. They never leave
this machine; "observer": false in vigia.json stops it.`;

function warning({ problem, fix }: Problem): string {
  return `${paint('yellow', '!')} ${problem}: ${fix}.`;
}

function teamNotes({ client, name }: Place, repo: Repo): string[] {
  return [
    `Commit ${name}. It names no path of this machine, and is silent for anyone without Vigía.`,
    ...(portableFinds(repo) ? [] : [warning(NOT_FOUND)]),
    ...(client === CLAUDE && name === client.files.shared
      ? ['Claude Code reads it only when started at the root; plain `vigia init` also covers subfolders.']
      : []),
  ];
}

/** A status line in the team's file would displace every teammate's own, so it goes into the person's. */
async function offerStatusLine(place: Place, settings: JsonFile, runtime: Runtime, repo: Repo | undefined) {
  const home = place.scope === 'user' ? undefined : repo;
  const slot = home ? repoPlace(CLAUDE, 'local', home) : place;
  if (home && !(await isPersonal(home, slot))) return [];
  const slotSettings = slot.path === place.path ? settings : openSettings(slot);
  const persons = personsStatusLine(repo);
  if (!persons) setStatusLine(slotSettings, machineLaunch(runtime, home)('statusline'));
  else if (home) removeStatusLine(slotSettings);
  if (home && slotSettings !== settings && slotSettings.changed()) {
    await keepOutOfGit(home, slot);
    slotSettings.save();
  }
  return persons ? howToCombine(persons, shellWords('node', lastingLauncher(home))) : [];
}
