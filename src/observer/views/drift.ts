import { setTimeout } from 'node:timers/promises';
import { choice, parse } from '../../cli/command.ts';
import { paint, print, printJson } from '../../cli/terminal.ts';
import { UserError } from '../../core/errors.ts';
import { oneLine, plural } from '../../core/text.ts';
import { isAgentShell } from '../../workspace/agent-shell.ts';
import { currentRepo, type Repo } from '../../workspace/repo.ts';
import { isObserverOff, setObserverOff } from '../../workspace/user-state.ts';
import type { Flag } from '../compare/flag.ts';
import { eraseAll, keyOf, latestKey, prune } from '../records/journal.ts';
import { moveOldRecords } from '../records/old-records.ts';
import { allFlags, answer, answers, openFlags } from '../records/tags.ts';
import { statusOf } from './status.ts';

const WATCH_MS = 1000;

const ACTIONS: Record<string, (repo: Repo, args: string[]) => Promise<void>> = { tag, clear, forget, backfill };

export async function runDrift(args: string[]): Promise<number> {
  if (isAgentShell()) throw new UserError("drift does not run in an agent's shell; use a terminal of your own");
  const [name = '', ...rest] = args;
  const action = Object.hasOwn(ACTIONS, name) ? ACTIONS[name] : undefined;
  if (name === 'on' || name === 'off') return turn(name, rest);
  const repo = currentRepo();
  await moveOldRecords(repo);
  prune();
  await (action ? action(repo, rest) : show(repo, args));
  return 0;
}

function turn(position: 'on' | 'off', args: string[]): number {
  parse(args, {});
  setObserverOff(position === 'off');
  if (position === 'off')
    print('The observer is off for you, in every repository. `vigia drift forget` erases what it has of one.');
  else
    print(
      isObserverOff()
        ? 'VIGIA_OBSERVER still keeps the observer off.'
        : 'The observer is on for you, where vigia.json allows it.',
    );
  return 0;
}

async function show(repo: Repo, args: string[]): Promise<void> {
  const on = { type: 'boolean' } as const;
  const { values } = parse(args, { all: on, sentence: on, watch: on, format: { type: 'string' } });
  if (values.watch && args.length > 1) throw new UserError('--watch takes no other option');
  if (values.watch) return watch(repo);
  const format = choice('format', values.format, ['text', 'json']);
  const latest = latestKey(repo);
  const flags = await (values.all ? allFlags(repo) : openFlags(repo, latest));
  if (format === 'json') return printJson({ schema: 1, flags });
  if (flags.length === 0) return print(nothingToShow(latest !== undefined, values.all));

  const { render, screenWidth } = await import('./render.ts');
  const hints = ['vigia drift tag ID justified|drifted', 'vigia drift clear'];
  print(...flags.flatMap((flag) => render(flag, screenWidth(), values.sentence ?? false)));
  if (flags.some((flag) => flag.tag === null)) print(paint('dim', hints.join(screenWidth() < 60 ? '\n' : '  ·  ')));
}

function nothingToShow(hasRecords: boolean, all = false): string {
  if (!hasRecords && isObserverOff()) return 'You have turned the observer off. To turn it on: vigia drift on';
  if (!hasRecords) return 'No session is on record yet.';
  return all ? 'No flags on record.' : 'No open flags in the latest session. For all sessions: vigia drift --all';
}

async function watch(repo: Repo): Promise<never> {
  for (let shown: string | undefined; ; await setTimeout(WATCH_MS)) {
    const line = await statusOf(repo);
    if (line === shown) continue;
    // A terminal has one line redrawn; a pipe gets a line for each change.
    process.stdout.write(process.stdout.isTTY ? `\r\x1b[K${paint('dim', 'vigía')}  ${line}` : `${line}\n`);
    shown = line;
  }
}

async function tag(repo: Repo, [id, ...words]: string[]): Promise<void> {
  const text = oneLine(words.join(' '));
  if (!id || !text) throw new UserError('tag takes a flag and a word: vigia drift tag ID justified|drifted');
  const flag = await flagNamed(repo, id);
  answer(repo, [{ id: flag.id, flag: { ...flag, tag: text } }]);
  print(`Tagged ${flag.id}: ${text}`);
}

async function clear(repo: Repo, args: string[]): Promise<void> {
  const { values, positionals: ids } = parse(args, { all: { type: 'boolean' } }, Number.POSITIVE_INFINITY);
  const named = ids.length > 0 ? Promise.all(ids.map((id) => flagNamed(repo, id))) : undefined;
  const flags = await (named ?? (values.all ? allFlags(repo) : openFlags(repo, latestKey(repo))));
  const answered = answers(repo);
  const open = flags.filter(({ id }) => !answered.has(id)).map(({ id }) => ({ id }));
  answer(repo, open);
  print(`Cleared ${plural(open.length, 'flag')}.`);
}

async function forget(repo: Repo, args: string[]): Promise<void> {
  parse(args, {});
  eraseAll(repo);
  print("Erased the observer's prompts, changes and tags for this repository.");
}

async function backfill(repo: Repo, args: string[]): Promise<void> {
  const [file] = parse(args, {}, 1).positionals;
  if (!file) throw new UserError('backfill takes a transcript: vigia drift backfill FILE');
  const [{ recordTranscript }, { currentPolicy }] = await Promise.all([
    import('../records/backfill.ts'),
    import('../../contract/load-policy.ts'),
  ]);
  const { session, prompts } = await recordTranscript(repo, (await currentPolicy(repo)).config, file);
  const flags = await openFlags(repo, keyOf(session));
  print(`Read ${plural(prompts, 'prompt')}. ${flags.length > 0 ? 'See vigia drift.' : 'No open flags.'}`);
}

/** As with a commit, the start of an id will do. It is most likely of the latest session, which is quick to read. */
async function flagNamed(repo: Repo, id: string): Promise<Flag> {
  const exact = (await openFlags(repo, latestKey(repo))).find((flag) => flag.id === id);
  const [flag, other] = exact ? [exact] : (await allFlags(repo)).filter((candidate) => candidate.id.startsWith(id));
  if (!flag) throw new UserError(`no flag '${id}'; see vigia drift --all`);
  if (other) throw new UserError(`'${id}' is the start of more than one flag's id`);
  return flag;
}
