import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Command, choice, parse } from '../../cli/command.ts';
import { print } from '../../cli/terminal.ts';
import { UserError } from '../../core/errors.ts';
import { matchesAny } from '../../core/globs.ts';
import type { Task } from '../../core/policy.ts';
import { oneLine } from '../../core/text.ts';
import { readContent } from '../../workspace/files.ts';
import { dirtyPaths } from '../../workspace/git.ts';
import { readHead } from '../../workspace/head.ts';
import { currentRepo, type Repo } from '../../workspace/repo.ts';
import { gatesFailingOn } from '../audit/gates.ts';
import { digestOf } from '../checks/places.ts';
import { currentConfig } from '../files/config-file.ts';
import { recordStamp, removeRecord, writeRecord } from '../files/records.ts';
import { currentTask, usableTask } from '../load-policy.ts';
import { pathArgument } from './edit-config.ts';
import { finishTask } from './task-done.ts';

const KINDS = ['bugfix', 'feature', 'refactor'] as const;
const OWES: Partial<Record<Task['kind'], string>> = {
  bugfix: 'a new test or assertion',
  refactor: 'tests that expect what they expected before',
};
const NO_TASK = 'No task is running. Start one with `vigia task start --kind bugfix|feature|refactor --goal TEXT`.';

export const task: Command = {
  summary: 'Declare what the work is, so that straying from it is a finding',
  usage: `vigia task
vigia task start --kind ${KINDS.join('|')} --goal TEXT [--scope GLOB]… [--anchor FILE]…
vigia task done
vigia task drop

  start    Record the task and its starting commit. With the same goal again, the start is kept
  done     Check the whole task, commits included, and end it unless something blocks or is unknown
  drop     Abandon it

  --scope GLOB    What may change, tests included; quote it (default: anything)
  --anchor FILE   A test that says what done means, and must stay as it is now. For a bugfix,
                  the gates are run at the start, to see that it fails`,

  async run([action, ...args]) {
    if (action === 'start') return start(args);
    if (action !== undefined && action !== 'done' && action !== 'drop') {
      throw new UserError(`task takes start, done or drop, not '${action}'`);
    }
    parse(args, {});
    const repo = currentRepo();
    if (action === 'drop') return drop(repo);
    const running = currentTask(repo);
    if (action === 'done' && !running) throw new UserError('no task is running');
    if (action === 'done' && running) return finishTask(repo, running);
    print(...(running ? describe(running) : [NO_TASK]));
    return 0;
  },
};

async function start(args: string[]): Promise<number> {
  const [text, list] = [{ type: 'string' }, { type: 'string', multiple: true }] as const;
  const { values, positionals } = parse(args, { kind: text, goal: text, scope: list, anchor: list }, Infinity);
  if (positionals[0]) throw new UserError(`unexpected argument '${positionals[0]}'; quote the goal and each glob`);
  if (!values.kind) throw new UserError(`a task needs --kind ${KINDS.join('|')}`);
  const kind = choice('kind', values.kind, KINDS);
  const goal = values.goal?.trim();
  if (!goal) throw new UserError('a task needs --goal');
  if (values.scope?.some((glob) => glob.startsWith('!')))
    throw new UserError('--scope names what may change, without !');

  const repo = currentRepo();
  const scope = (values.scope ?? []).map((glob) => pathArgument(repo, 'scope', glob) || '**');
  const anchors = (values.anchor ?? []).map((file) => pathArgument(repo, 'anchor', file));
  const unreadable = anchors.find((file) => typeof readContent(join(repo.root, file)) !== 'string');
  if (unreadable !== undefined) throw new UserError(`--anchor takes a test file, and '${unreadable}' is none`);

  const earlier = usableTask(repo);
  const amended = earlier?.goal === goal ? earlier : undefined;
  const strays =
    scope.length > 0 && !amended ? (await dirtyPaths(repo)).filter((path) => !matchesAny(scope, path)) : [];
  const { commit: base, logSize } = amended ? { ...amended, commit: amended.base } : await readHead(repo, undefined);
  const declared: Task = {
    kind,
    goal,
    scope,
    anchors,
    base,
    logSize,
    started: amended?.started ?? new Date().toISOString(),
    found: { ...amended?.found, ...digests(repo, [...strays, ...anchors]) },
    failingGates: kind === 'bugfix' ? await gatesToMend(repo, anchors, amended) : undefined,
  };
  writeRecord(repo, 'task', declared);
  print(...(earlier && !amended ? [`Dropped: ${oneLine(earlier.goal)}`] : []), ...describe(declared));
  return 0;
}

/** An anchored test proves a fix only if it failed before, and now is the time to find that out. */
async function gatesToMend(repo: Repo, anchors: string[], amended: Task | undefined): Promise<string[] | undefined> {
  if (anchors.length === 0) return undefined;
  if (amended?.failingGates && isDeepStrictEqual(amended.anchors, anchors)) return amended.failingGates;
  const config = await currentConfig(repo);
  return config.gates.length > 0 ? gatesFailingOn(repo, config, anchors) : undefined;
}

function digests(repo: Repo, paths: readonly string[]): Task['found'] {
  const entries = paths.flatMap((path) => {
    const content = readContent(join(repo.root, path));
    return content && typeof content === 'object' ? [] : [[path, digestOf(content)]];
  });
  return Object.fromEntries(entries);
}

function drop(repo: Repo): number {
  const message = recordStamp(repo, 'task') ? `Dropped: ${usableTask(repo)?.goal ?? 'a damaged task'}` : NO_TASK;
  removeRecord(repo, 'task');
  print(oneLine(message));
  return 0;
}

function describe({ kind, goal, scope, anchors, base, failingGates }: Task): string[] {
  const rows = {
    [kind]: goal,
    scope: scope.join(', ') || 'anything',
    anchor: anchors.join(', '),
    owes: failingGates?.length
      ? `a pass of the gate ${failingGates.join(' or ')}, which fails on the anchor`
      : OWES[kind],
    since: base?.slice(0, 9),
  };
  return Object.entries(rows).flatMap(([label, value]) => (value ? `${label.padEnd(9)} ${oneLine(value)}` : []));
}
