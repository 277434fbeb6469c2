import type { HookEvent, Reply } from '../../core/event.ts';
import type { State } from '../../session/reply/conclude.ts';
import { newSession } from '../../session/state.ts';
import type { LogEntry } from '../../workspace/event-log.ts';
import { makeSessionsFolder } from '../../workspace/session-files.ts';
import { appendRecords, loadSession, pruneSessions, saveSession } from '../../workspace/sessions.ts';
import { loadListeners, saveListeners } from '../../workspace/told.ts';
import type { Place } from './place.ts';
import type { Response } from './respond.ts';

export function load({ repo, event, canWrite }: Place): State {
  if (canWrite) makeSessionsFolder(repo);
  const origin = { id: event.session, root: repo.root, beganAt: Date.now(), turn: firstTurn(event) };
  const session = loadSession(repo, event.session) ?? newSession(origin);
  return { session, listeners: loadListeners(repo, event.session) };
}

function firstTurn(event: HookEvent) {
  return event.kind === 'prompt' || (event.kind === 'start' && !event.compacted)
    ? ('idle' as const)
    : ('working' as const);
}

export function save({ place, earlier, state, records }: Response): void {
  const { repo, event } = place;
  const [old, head] = [earlier.session.history.head, state.session.history.head];
  const origin = { at: Date.now(), root: repo.root, agent: event.agent };
  if (place.canWrite) {
    saveSession(repo, state.session);
    const logged = records.map((record) => ({ ...record, ...origin }));
    appendRecords(repo, event.session, logged);
    if (!old) pruneSessions(repo);
    if (head?.commit !== old?.commit) place.cache.prune();
  }
  const hasHeardMore = JSON.stringify(state.listeners) !== JSON.stringify(earlier.listeners);
  if (hasHeardMore) saveListeners(repo, event.session, state.listeners);
}

export function tallyOf({ model, deny }: Reply, responses: readonly Response[]): Omit<LogEntry, 'at' | 'ms' | 'event'> {
  const records = responses.flatMap((response) => response.records);
  const verdicts = responses.flatMap((response) => [...response.verdicts]);
  const unknowns = verdicts.flatMap(([path, { evidence }]) => {
    const unknown = evidence.find(({ state }) => state === 'unknown');
    return unknown ? { path, ...unknown } : [];
  });
  return {
    told: records.filter(({ kind }) => kind === 'told').length,
    fixed: records.filter(({ kind }) => kind === 'fixed').length,
    timeouts: unknowns.filter(({ cause }) => cause === 'time').length,
    chars: (deny ?? model)?.length,
    notes: [
      ...responses.flatMap(({ error }) => (error ? `error: ${error}` : [])),
      ...unknowns.map(({ path, rule, reason }) => `${path}: ${rule} unknown: ${reason}`),
      ...responses.flatMap(({ contract }) => contract?.person ?? []),
    ],
  };
}
