import type { HookEvent } from '../core/event.ts';
import type { ApprovalState, Policy } from '../core/policy.ts';
import { clip, plural } from '../core/text.ts';
import type { Repo } from '../workspace/repo.ts';
import { readRecord, recordStamp } from './records.ts';
import type { ContractInput, ContractNews, RepoEvent } from './watch.ts';

/** What a session has been told about the world around it. */
export interface Awareness {
  posture?: HookEvent['posture'];
  /** The stamp of the gate failures that it knows. */
  failures?: string;
  /** Notes that wait for an event on which the main agent listens. */
  unsaid?: string[];
}

const MAX_QUOTE = 80;
const STANDING: Record<ApprovalState, string> = {
  approved: 'are approved',
  stale: 'changed after their approval',
  missing: 'are not approved',
};

/** Adds a change of posture, and what happened outside the session. Neither ever stops anything. */
export function addNews({ repo, event, repoEvents }: ContractInput, known: Awareness, news: ContractNews): void {
  const { config, approval } = news.policy;
  // A subagent has a mode of its own.
  const posture = (!event.agent && event.posture) || known.posture;
  const flipped = approval && known.posture && posture !== known.posture;
  known.posture = posture;
  if (flipped) news.person.push(`posture is now ${posture}; the specs ${STANDING[approval]}`);
  const needsAdvice = event.kind === 'before-build' && approval && approval !== 'approved' && !config.enforce;

  const outside = [
    ...describe(repoEvents.filter(({ kind }) => config.events.includes(kind))),
    ...(config.events.includes('gate') ? newFailures(repo, known) : []),
  ];
  const notes = [
    ...(known.unsaid ?? []),
    ...(flipped || needsAdvice ? [approvalLine(news.policy)] : []),
    ...(outside.length > 0 ? [`outside this session: ${outside.join('; ')}`] : []),
  ];
  const listens = event.kind !== 'stop' && !event.agent;
  known.unsaid = listens || notes.length === 0 ? undefined : notes;
  if (listens) news.notes.push(...new Set(notes));
}

export function approvalLine({ config, approval = 'missing' }: Policy): string {
  const { specs = [], guards = [] } = config.approval ?? {};
  const consequence = approval === 'approved' ? 'may change' : 'must wait until the person approves them';
  return `the specs (${specs.join(', ')}) ${STANDING[approval]}, so ${guards.join(', ')} ${consequence}`;
}

function describe(events: readonly RepoEvent[]): string[] {
  const branch = events.findLast(({ kind }) => kind === 'branch');
  const commits = events.filter(({ kind }) => kind === 'commit');
  const subject = `"${clip(commits.at(-1)?.name ?? '', MAX_QUOTE)}"`;
  return [
    branch ? `switched to branch ${clip(branch.name, MAX_QUOTE)}` : [],
    commits.length > 1
      ? `${plural(commits.length, 'commit')}, the last ${subject}`
      : commits.map(() => `commit ${subject}`),
  ].flat();
}

/** Failures from before the session began are no news. */
function newFailures(repo: Repo, known: Awareness): string[] {
  const stamp = recordStamp(repo, 'failures');
  const isNew = known.failures !== undefined && known.failures !== stamp;
  known.failures = stamp;
  const gates = (isNew && readRecord(repo, 'failures')?.gates) || [];
  return gates.map(({ name, reason }) => `gate ${name} failed: ${clip(reason.split('\n')[0] ?? '', MAX_QUOTE)}`);
}
