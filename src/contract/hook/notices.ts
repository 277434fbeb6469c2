import type { ApprovalState, Policy } from '../../core/policy.ts';
import { clip, plural } from '../../core/text.ts';
import type { Repo } from '../../workspace/repo.ts';
import { readRecord, recordStamp } from '../files/records.ts';
import type { ContractInput, NoticeMemory, RepoEvent } from './memory.ts';

const MAX_QUOTE = 80;
const PLAN_MODE = { specify: 'on', build: 'off' };
const STANDING: Record<ApprovalState, string> = {
  approved: 'are approved',
  stale: 'changed after their approval',
  missing: 'are not approved',
};

/** Tells of a switch into or out of plan mode, and of what happened outside the session. Neither stops anything. */
export function noticesFor({ repo, event, repoEvents }: ContractInput, policy: Policy, known: NoticeMemory = {}) {
  const { config, approval } = policy;
  // A subagent has a mode of its own.
  const posture = (!event.agent && event.posture) || known.posture;
  const switched = approval && posture && known.posture && posture !== known.posture;
  const needsAdvice = event.kind === 'before-build' && approval && approval !== 'approved' && !config.enforce;
  const failures = config.events.includes('gate') ? recordStamp(repo, 'failures') : known.failures;
  // Failures from before the session began are no news.
  const hasNewFailures = known.failures !== undefined && known.failures !== failures;

  const outside = [
    ...describe(repoEvents.filter(({ kind }) => config.events.includes(kind))),
    ...(hasNewFailures ? failedGates(repo) : []),
  ];
  const notes = [
    ...(known.unsaid ?? []),
    ...(switched || needsAdvice ? [approvalLine(policy)] : []),
    ...(outside.length > 0 ? [`outside this session: ${outside.join('; ')}`] : []),
  ];
  const listens = event.kind !== 'stop' && !event.agent;
  return {
    memory: { posture, failures, unsaid: listens ? undefined : notes },
    notes: listens ? [...new Set(notes)] : [],
    person: switched ? [`plan mode is now ${PLAN_MODE[posture]}; the specs ${STANDING[approval]}`] : [],
  };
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

function failedGates(repo: Repo): string[] {
  const gates = readRecord(repo, 'failures')?.gates ?? [];
  return gates.map(({ name, reason }) => `gate ${name} failed: ${clip(reason.split('\n')[0] ?? '', MAX_QUOTE)}`);
}
