import { join } from 'node:path';
import { messageOf, UserError } from '../core/errors.ts';
import { CONFIG_FILE, type Config, DEFAULT_POLICY, type Task } from '../core/policy.ts';
import { stampOf } from '../workspace/files.ts';
import type { Repo } from '../workspace/repo.ts';
import { configAt, currentConfig } from './load-config.ts';
import { usableTask } from './load-policy.ts';
import { readRecord, recordStamp, removeRecord, writeRecord } from './records.ts';

/** The configuration and the task that hold until the person's next prompt, and what has been done to them since. */
export interface Turn {
  /** Of `vigia.json` when the turn began; missing if the configuration in force was not read from it. */
  stamp?: string;
  /** Why the file is unusable. */
  problem?: string;
  /** Loosenings that may have been there before the turn. */
  excused?: string[];
  config: Look;
  task: Look;
}

interface Look {
  /** Of the file at the last look. */
  stamp: string;
  breaches: string[];
}

interface Beginning {
  turn: Turn;
  agreed: { config: Config; task?: Task };
}

/** A stamp that no file has. */
const UNSEEN = 'unseen';

/** Takes the files as they stand. `known` spares reading a configuration that has not changed. */
export async function beginTurn(
  repo: Repo,
  session: string,
  known?: { turn: Turn; config: Config },
): Promise<Beginning> {
  const stamp = configStamp(repo);
  const isKnown = known?.turn.stamp === stamp;
  const { config, problem } = isKnown
    ? { config: known.config, problem: known.turn.problem }
    : await usableConfig(repo);
  const taskStamp = recordStamp(repo, 'task');
  const agreed = { config, task: usableTask(repo) };
  keepCopy(repo, stamp || taskStamp ? { session, ...agreed } : undefined);
  const turn: Turn = { stamp, problem, config: { stamp, breaches: [] }, task: { stamp: taskStamp, breaches: [] } };
  return { turn, agreed };
}

/**
 * Picks up a turn whose beginning was not seen, or was forgotten. Whatever is looser than at the last prompt, or
 * failing that than at HEAD, may be the agent's doing, and so waits for the next prompt.
 */
export async function resumeTurn(repo: Repo, session: string, editsConfig: boolean): Promise<Beginning> {
  const turn: Turn = { config: { stamp: UNSEEN, breaches: [] }, task: { stamp: UNSEEN, breaches: [] } };
  const saved = readRecord(repo, 'agreed');
  if (saved?.session === session) return { turn, agreed: saved };

  const stamp = configStamp(repo);
  const { config, problem } = await usableConfig(repo);
  if (!stamp && !saved) return { turn: { ...turn, config: { stamp, breaches: [] } }, agreed: { config } };
  const { loosenings, withoutLoosening, RULES } = await comparing();
  const committed = (await configAt(repo, 'HEAD')) ?? DEFAULT_POLICY.config;
  if (!editsConfig) {
    const excused = problem ? [] : loosenings(committed, config, RULES).map(({ message }) => message);
    Object.assign(turn, { problem, excused, config: { stamp, breaches: [] } });
  }
  return { turn, agreed: { config: withoutLoosening(committed, config, RULES) } };
}

/** Notes how `vigia.json` is now looser than the configuration in force. */
export async function watchConfig(
  repo: Repo,
  turn: Turn,
  inForce: Config,
  isOthersWork?: (path: string) => Promise<boolean>,
): Promise<void> {
  const stamp = configStamp(repo);
  if (stamp === turn.config.stamp) return;
  const { config, problem } = await usableConfig(repo);
  const { loosenings, RULES } = await comparing();
  const messages = loosenings(inForce, config, RULES).map(({ message }) => message);
  if (messages.length > 0 && (await isOthersWork?.(CONFIG_FILE))) {
    turn.excused = messages.filter((message) => !turn.config.breaches.includes(message));
  }
  let breaches = messages.filter((message) => !turn.excused?.includes(message));
  if (problem) breaches = problem === turn.problem ? [] : [`made unusable: ${problem.replace(/^\S+ /, '')}`];
  else if (!stamp && breaches.length > 0) breaches = ['deleted, with the rules in it'];
  turn.config = { stamp, breaches };
}

/** Returns the task in force. One may be started during a turn, or ended by `task done`, but not swapped or dropped. */
export function watchTask(repo: Repo, turn: Turn, inForce: Task | undefined): Task | undefined {
  const stamp = recordStamp(repo, 'task');
  if (stamp === turn.task.stamp) return inForce;
  const task = usableTask(repo);
  const isInForce = (other: Task | undefined) => JSON.stringify(other) === JSON.stringify(inForce);
  const isFree = !inForce || isInForce(readRecord(repo, 'finished'));
  turn.task = {
    stamp,
    breaches: isFree || isInForce(task) ? [] : [`task ${task ? 'replaced' : 'dropped'}: ${inForce.goal}`],
  };
  return isFree ? task : inForce;
}

function keepCopy(repo: Repo, agreed: (Beginning['agreed'] & { session: string }) | undefined): void {
  try {
    if (agreed) writeRecord(repo, 'agreed', agreed);
    else if (recordStamp(repo, 'agreed')) removeRecord(repo, 'agreed');
  } catch {
    // It is only a spare; a git directory that cannot be written must not stop the hook.
  }
}

/** Loaded only once the file has changed: the rules bring every detector with them. */
async function comparing() {
  return { ...(await import('./config/loosening.ts')), ...(await import('./rules.ts')) };
}

function configStamp(repo: Repo): string {
  return stampOf(join(repo.root, CONFIG_FILE));
}

async function usableConfig(repo: Repo): Promise<{ config: Config; problem?: string }> {
  try {
    return { config: await currentConfig(repo) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { config: DEFAULT_POLICY.config, problem: messageOf(error).split('\n')[0] };
  }
}
