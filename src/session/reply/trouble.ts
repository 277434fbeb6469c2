import type { HookEvent } from '../../core/event.ts';
import { type Authorship, HOOK_DELAY_MS, withTurnAfter } from '../attribution/authorship.ts';
import type { Session } from '../state.ts';

/** After git was too slow, commands go unexamined for this long rather than wait for it each time. */
const PAUSE_MS = 5 * 60 * 1000;

export interface Trouble {
  message: string;
  wasSlow: boolean;
}

export function isPaused({ trouble }: Session, event: HookEvent, now: number): boolean {
  return event.kind === 'shell' && now < (trouble?.pausedUntil ?? 0);
}

/** An event that could not be handled. What the agent wrote in it stays the agent's, for the next look that works. */
export function afterTrouble(
  session: Session,
  event: HookEvent,
  authorship: Authorship,
  trouble: Trouble | undefined,
  now: number,
) {
  const since = authorship.kind === 'agent' ? authorship.since : Infinity;
  const edited = event.kind === 'after-edit' ? now - HOOK_DELAY_MS : Infinity;
  const unseenSince = Math.min(since, edited);
  const isNews = trouble !== undefined && trouble.message !== session.trouble?.message;
  const next: Session = {
    ...withTurnAfter(session, event, authorship, now),
    unseenSince: unseenSince < Infinity ? unseenSince : session.unseenSince,
    trouble: trouble
      ? { message: trouble.message, pausedUntil: trouble.wasSlow ? now + PAUSE_MS : 0 }
      : session.trouble,
  };
  return { session: next, notices: isNews ? [`changes are not being checked: ${trouble.message}`] : [] };
}
