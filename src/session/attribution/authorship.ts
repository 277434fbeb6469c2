import type { HookEvent } from '../../core/event.ts';
import type { Session } from '../state.ts';
import { detaches } from './commands.ts';

/** Between a command's end and the start of its hook lie the client and a shell. */
export const HOOK_DELAY_MS = 750;

/** Who made the changes that an event finds. */
export type Authorship =
  /** The person: before the session's first look, or between two turns. */
  | { kind: 'found' | 'idle' }
  /** The agent from this time on, and before it nobody known. */
  | { kind: 'agent'; since: number };

export interface AuthorshipInput {
  event: HookEvent;
  /** When this hook began. */
  startedAt: number;
  /** The latest time by which the agent is known to have written nothing that is still unseen. */
  quietUntil(): number;
}

export function authorshipOf(session: Session, input: AuthorshipInput): Authorship {
  const { event } = input;
  const isStart = event.kind === 'start' && !event.compacted;
  // A Stop with no turn before it follows a command that the person ran through the client.
  const wasIdle = session.turn === 'idle' && ['start', 'prompt', 'stop'].includes(event.kind);
  if (isStart || wasIdle) return { kind: session.surveyedAt === undefined ? 'found' : 'idle' };
  const since = Math.min(
    writingSince(session, input),
    session.backgroundSince ?? Infinity,
    session.unseenSince ?? Infinity,
  );
  return { kind: 'agent', since };
}

export function isBetweenTurns({ kind }: Authorship): boolean {
  return kind !== 'agent';
}

/** Since when the tool behind this event can have written. */
function writingSince(session: Session, { event, startedAt, quietUntil }: AuthorshipInput): number {
  if (event.kind === 'shell') {
    if (event.durationMs !== undefined) return startedAt - event.durationMs - HOOK_DELAY_MS;
    return Math.max(session.turnBeganAt ?? 0, quietUntil());
  }
  // A prompt in the middle of a turn may follow a command that was interrupted, and so sent no event.
  if (event.kind === 'prompt' && !event.injected) return Math.max(session.history.lookedAt, quietUntil());
  // Work that is still running at Stop may have been started unseen.
  return event.kind === 'stop' && !event.idle ? session.history.lookedAt : Infinity;
}

/** Where the turn stands after an event. `authorship` is what that event went by. */
export function withTurnAfter(session: Session, event: HookEvent, authorship: Authorship, now: number): Session {
  if (event.kind === 'start' && event.compacted) return session;
  const hasEnded = event.kind === 'start' || (event.kind === 'stop' && event.idle);
  if (hasEnded) return { ...session, turn: 'idle', turnBeganAt: now, backgroundSince: undefined };
  const turnBeganAt = authorship.kind === 'agent' ? session.turnBeganAt : now;
  const since = authorship.kind === 'agent' ? Math.min(authorship.since, now) : now;
  const backgroundSince = session.backgroundSince ?? (leavesRunning(event) ? since : undefined);
  return { ...session, turn: 'working', turnBeganAt, backgroundSince };
}

function leavesRunning(event: HookEvent): boolean {
  if (event.kind === 'shell') return event.background === true || detaches(event.command ?? '');
  return event.kind === 'stop';
}
