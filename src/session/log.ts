import type { Finding } from '../core/check.ts';
import type { HookEvent, ObservedChange } from '../core/event.ts';
import { redact } from '../core/secrets.ts';
import { clip, oneLine } from '../core/text.ts';
import type { TestRun } from '../runners/run.ts';
import type { Movement } from './baseline/history-state.ts';

/** One thing that happened in a session. It holds no prompt, output or file text. */
export type SessionRecord =
  /** The first event in a work tree. */
  | { kind: 'begin'; session: string; commit?: string }
  /** A person's prompt, and the agent's stop. */
  | { kind: 'turn' | 'stop' }
  | { kind: 'change'; path: string; by: ObservedChange['by'] }
  /** The agent's. */
  | { kind: 'commit'; commit: string }
  /** The command is cut short, and has no credentials. */
  | ({ kind: 'run'; command: string } & TestRun)
  | { kind: 'told' | 'fixed'; finding: Omit<Finding, 'waived'> };

/** `root` is the work tree's, and `agent` is set inside a subagent. */
export type LoggedRecord = SessionRecord & { at: number; root: string; agent?: string };

const MAX_COMMAND = 200;
const MAX_FAILURES = 20;

export interface Happened {
  event: HookEvent;
  /** The event is the session's first in this work tree. */
  isFirst: boolean;
  /** This work tree speaks for its repository's others. */
  leads: boolean;
  movement: Movement;
  agentCommits: readonly string[];
  changes: readonly Pick<ObservedChange, 'path' | 'by'>[];
  run?: TestRun;
}

export function recordsOf({ event, isFirst, leads, movement, agentCommits, changes, run }: Happened): SessionRecord[] {
  const records: SessionRecord[] = isFirst ? [{ kind: 'begin', session: event.session, commit: movement.from }] : [];
  for (const { path, by } of changes) if (by !== 'found') records.push({ kind: 'change', path, by });
  for (const commit of agentCommits) records.push({ kind: 'commit', commit });
  if (!leads) return records;
  if (event.kind === 'shell' && run) {
    const command = clip(oneLine(redact(event.command ?? '')), MAX_COMMAND);
    records.push({ kind: 'run', command, verdict: run.verdict, failures: run.failures.slice(0, MAX_FAILURES) });
  }
  if (event.kind === 'prompt' && !event.injected) records.push({ kind: 'turn' });
  if (event.kind === 'stop') records.push({ kind: 'stop' });
  return records;
}
