import { join } from 'node:path';
import { messageOf, UserError } from '../../core/errors.ts';
import { CONFIG_FILE, type Config, DEFAULT_POLICY, type Policy, type Task } from '../../core/policy.ts';
import { stampOf } from '../../workspace/files.ts';
import type { Repo } from '../../workspace/repo.ts';
import { configAt, currentConfig } from '../files/config-file.ts';
import { type Records, readRecord, recordStamp, removeRecord, writeRecord } from '../files/records.ts';
import { policyOf, usableTask } from '../load-policy.ts';
import type { ContractInput, Tampering } from './memory.ts';

/** The policy that holds until the person's next prompt, and what has been done to its files since the last. */
export interface Watched {
  policy: Policy;
  tampering: Tampering;
}

/** With a stamp that no file has. */
const UNSEEN = { stamp: 'unseen', loosenings: [] };

/** Takes the files as they stand. `earlier` spares reading a configuration that has not changed. */
export async function beginTurn({ repo, event }: ContractInput, earlier?: Watched): Promise<Watched> {
  const stamp = configStamp(repo);
  const { config, problem } =
    earlier?.tampering.stampAtPrompt === stamp
      ? { config: earlier.policy.config, problem: earlier.tampering.problem }
      : await usableConfig(repo);
  const taskStamp = recordStamp(repo, 'task');
  const task = usableTask(repo);
  keepCopy(repo, stamp || taskStamp ? { session: event.session, config, task } : undefined);
  const files = { config: { stamp, loosenings: [] }, task: { stamp: taskStamp, loosenings: [] } };
  return { policy: await policyOf(repo, config, task), tampering: { stampAtPrompt: stamp, problem, ...files } };
}

/**
 * Picks up a turn whose beginning was not seen, or was forgotten. Whatever is looser than at the last prompt, or
 * failing that than at HEAD, may be the agent's doing, and so waits for the next prompt.
 */
export async function resumeTurn({ repo, event, paths }: ContractInput): Promise<Watched> {
  const resumed = async (config: Config, known: Partial<Tampering>, task?: Task) => ({
    policy: await policyOf(repo, config, task),
    tampering: { config: UNSEEN, task: UNSEEN, ...known },
  });
  const saved = readRecord(repo, 'agreed');
  if (saved?.session === event.session) return resumed(saved.config, {}, saved.task);

  const asSeen = { stamp: configStamp(repo), loosenings: [] };
  const { config, problem } = await usableConfig(repo);
  if (!asSeen.stamp && !saved) return resumed(config, { config: asSeen });
  const { loosenings, withoutLoosening, RULES } = await loadLoosening();
  const committed = (await configAt(repo, 'HEAD')) ?? DEFAULT_POLICY.config;
  const inForce = { ...withoutLoosening(committed, config, RULES), ...(problem && { observer: false }) };
  if (event.kind === 'after-edit' && paths.includes(CONFIG_FILE)) return resumed(inForce, {});
  const excused = problem ? [] : loosenings(committed, config, RULES).map(({ message }) => message);
  return resumed(inForce, { problem, excused, config: asSeen });
}

/** Notes how `vigia.json` is now looser than the configuration in force. */
export async function watchConfig({ repo, isOthersWork }: ContractInput, watched: Watched): Promise<Watched> {
  const { policy, tampering } = watched;
  const stamp = configStamp(repo);
  if (stamp === tampering.config.stamp) return watched;
  const { config, problem } = await usableConfig(repo);
  const { loosenings, RULES } = await loadLoosening();
  const messages = loosenings(policy.config, config, RULES).map(({ message }) => message);
  const excused =
    messages.length > 0 && (await isOthersWork?.(CONFIG_FILE))
      ? messages.filter((message) => !tampering.config.loosenings.includes(message))
      : tampering.excused;
  let byAgent = messages.filter((message) => !excused?.includes(message));
  if (problem) byAgent = problem === tampering.problem ? [] : [`made unusable: ${problem.replace(/^\S+ /, '')}`];
  else if (!stamp && byAgent.length > 0) byAgent = ['deleted, with the rules in it'];
  return { policy, tampering: { ...tampering, excused, config: { stamp, loosenings: byAgent } } };
}

/** A task may be started during a turn, or ended by `task done`, but not swapped or dropped. */
export function watchTask({ repo }: ContractInput, watched: Watched): Watched {
  const { policy, tampering } = watched;
  const stamp = recordStamp(repo, 'task');
  if (stamp === tampering.task.stamp) return watched;
  const [task, inForce] = [usableTask(repo), policy.task];
  const isInForce = (other: Task | undefined) => JSON.stringify(other) === JSON.stringify(inForce);
  const isFree = !inForce || isInForce(readRecord(repo, 'finished'));
  const loosenings = isFree || isInForce(task) ? [] : [`task ${task ? 'replaced' : 'dropped'}: ${inForce.goal}`];
  return {
    policy: isFree && task !== inForce ? { ...policy, task } : policy,
    tampering: { ...tampering, task: { stamp, loosenings } },
  };
}

/** Notes the findings that the agent has accepted in its own commits. */
export async function watchTrailers({ repo, agentCommits = [] }: ContractInput, watched: Watched): Promise<Watched> {
  if (agentCommits.length === 0) return watched;
  const { trailersIn } = await import('../files/trailers.ts');
  const added = await trailersIn(repo, ['--no-walk', '--ignore-missing', ...agentCommits]);
  const trailers = [...new Set([...(watched.tampering.trailers ?? []), ...added])];
  return { ...watched, tampering: { ...watched.tampering, trailers } };
}

function keepCopy(repo: Repo, agreed: Records['agreed'] | undefined): void {
  try {
    if (agreed) writeRecord(repo, 'agreed', agreed);
    else if (recordStamp(repo, 'agreed')) removeRecord(repo, 'agreed');
  } catch {
    // It is only a spare; a git directory that cannot be written must not stop the hook.
  }
}

/** Loaded only once the file has changed: the rules bring every detector with them. */
async function loadLoosening() {
  return { ...(await import('../config/loosening.ts')), ...(await import('../rules.ts')) };
}

function configStamp(repo: Repo): string {
  return stampOf(join(repo.root, CONFIG_FILE));
}

async function usableConfig(repo: Repo): Promise<{ config: Config; problem?: string }> {
  try {
    return { config: await currentConfig(repo) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    // The file may be saying that nothing is to be recorded.
    return { config: { ...DEFAULT_POLICY.config, observer: false }, problem: messageOf(error).split('\n')[0] };
  }
}
