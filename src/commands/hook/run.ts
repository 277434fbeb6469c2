import { dirname, resolve } from 'node:path';
import { messageOf } from '../../core/errors.ts';
import type { Client, HookEvent, Reply } from '../../core/event.ts';
import { recordEvent, storageNotice } from '../../observer/records/record-event.ts';
import { compose, denial } from '../../protocol/budget.ts';
import type { State } from '../../session/reply/conclude.ts';
import { causeOf } from '../../session/reply/model.ts';
import { lineForPerson } from '../../session/reply/person.ts';
import { newSession, openFindings } from '../../session/state.ts';
import { exclusively } from '../../workspace/lock.ts';
import { findRepo, realPath, repoPath } from '../../workspace/repo.ts';
import {
  appendRecords,
  loadSession,
  makeSessionsFolder,
  pruneSessions,
  saveSession,
} from '../../workspace/sessions.ts';
import { appendLog, type LogEntry, loadListeners, saveListeners } from '../../workspace/store.ts';
import { openPlace, type Place } from './place.ts';
import { type Response, respond } from './respond.ts';

/** Handles one payload. `say` gets the client's reply. */
export async function runHook(client: Client, payload: string, say: (text: string) => void): Promise<void> {
  const decoded = client.decode(JSON.parse(payload));
  if (!decoded) return;
  const { event, encode } = decoded;
  const edited = 'edits' in event ? event.edits.map(({ path }) => realPath(resolve(event.cwd, path))) : [];
  // The edited file decides: the agent may have changed folder, or entered another work tree.
  const repo = findRepo(edited[0] ? dirname(edited[0]) : resolve(event.cwd));
  if (event.kind === 'start') (await import('../../setup/expose.ts')).exposeCommand();
  const paths = repo && edited.flatMap((path) => repoPath(repo, path) ?? []);
  if (!repo || !paths || (edited.length > 0 && paths.length === 0)) return;

  const place = openPlace(repo, event, paths);
  await exclusively(repo, async () => {
    try {
      const state = load(place);
      const response = await respond(place, state);
      const reply = replyOf(place, response);
      // Said before it is saved as said, so that being killed in between repeats a finding rather than loses it.
      say(encode(reply));
      const filesWithFindings = [...new Set(openFindings(state.session).map(({ file }) => file))];
      await recordEvent({
        repo,
        event,
        policy: response.contract.policy,
        changes: response.changes,
        filesWithFindings,
      });
      save(place, state, response);
      appendLog(repo, event.kind, tallyOf(reply, response));
    } catch (error) {
      appendLog(repo, event.kind, { notes: [`error: ${messageOf(error)}`] });
    }
  });
}

function load({ repo, event }: Place): State {
  try {
    makeSessionsFolder(repo);
  } catch {
    // An edit can be judged all the same.
  }
  const session = loadSession(repo, event.session) ?? newSession(event.session, beginsIdle(event) ? 'idle' : 'working');
  return { session, listeners: loadListeners(repo, event.session) };
}

function beginsIdle(event: HookEvent): boolean {
  return event.kind === 'prompt' || (event.kind === 'start' && !event.compacted);
}

function replyOf({ event, edited }: Place, { reply, contract }: Response): Reply {
  const aboutStorage = storageNotice(event, contract.policy) ?? [];
  return {
    model: compose(reply.news, causeOf(event, edited), contract.notes),
    deny: contract.denial === undefined ? undefined : denial(contract.denial),
    person: lineForPerson([...contract.person, ...reply.notices].concat(aboutStorage)),
  };
}

function save({ repo, event, cache }: Place, old: State, { state, records }: Response): void {
  const { head } = state.session.history;
  const isFirst = head && !old.session.history.head;
  const begin = isFirst ? [{ kind: 'begin' as const, session: event.session, commit: head.commit }] : [];
  const origin = { at: Date.now(), root: repo.root, agent: event.agent };
  makeSessionsFolder(repo);
  saveSession(repo, state.session);
  const logged = [...begin, ...records].map((record) => ({ ...record, ...origin }));
  appendRecords(repo, event.session, logged);
  if (isFirst) pruneSessions(repo);
  if (head?.commit !== old.session.history.head?.commit) cache.prune();
  saveListeners(repo, event.session, state.listeners);
}

function tallyOf({ model, deny }: Reply, { records, verdicts, contract }: Response): Partial<LogEntry> {
  const unknowns = [...verdicts].flatMap(([path, { evidence }]) => {
    const unknown = evidence.find(({ state }) => state === 'unknown');
    return unknown ? { path, ...unknown } : [];
  });
  return {
    told: records.filter(({ kind }) => kind === 'told').length,
    fixed: records.filter(({ kind }) => kind === 'fixed').length,
    timeouts: unknowns.filter(({ cause }) => cause === 'time').length,
    chars: (deny ?? model)?.length,
    notes: [...unknowns.map(({ path, rule, reason }) => `${path}: ${rule} unknown: ${reason}`), ...contract.person],
  };
}
