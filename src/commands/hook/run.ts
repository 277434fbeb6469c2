import { dirname, resolve } from 'node:path';
import { messageOf } from '../../core/errors.ts';
import type { Client, HookEvent } from '../../core/event.ts';
import { clip } from '../../core/text.ts';
import { recordEvent } from '../../observer/records/record-event.ts';
import { respond } from '../../session/respond.ts';
import { emptyState, loadState, saveState } from '../../session/state.ts';
import { exclusively } from '../../workspace/lock.ts';
import { findRepo, type Repo, realPath, repoPath } from '../../workspace/repo.ts';
import { appendLog, type LogEntry } from '../../workspace/store.ts';

const MAX_NOTES = 5;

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

  await exclusively(repo, async () => {
    try {
      const { state, reply, scene, tally } = await respondFromState(repo, event, paths);
      // Said before it is saved as said, so that being killed in between repeats a finding rather than loses it.
      say(encode(reply));
      recordEvent(scene);
      saveState(repo, state);
      log(repo, event, tally);
    } catch (error) {
      log(repo, event, { notes: [`error: ${messageOf(error)}`] });
    }
  });
}

async function respondFromState(repo: Repo, event: HookEvent, paths: string[]) {
  const state = loadState(repo);
  try {
    return { state, ...(await respond(repo, event, paths, state)) };
  } catch (error) {
    // State that parses can still be of the wrong shape.
    if (!(error instanceof TypeError)) throw error;
    log(repo, event, { notes: [`state dropped: ${messageOf(error)}`] });
    const fresh = emptyState();
    return { state: fresh, ...(await respond(repo, event, paths, fresh)) };
  }
}

function log(repo: Repo, { kind }: HookEvent, { notes = [], ...counts }: Partial<LogEntry>): void {
  appendLog(repo, {
    at: Math.round(Date.now() / 1000),
    event: kind,
    ms: Math.round(process.uptime() * 1000),
    ...Object.fromEntries(Object.entries(counts).filter(([, count]) => count)),
    notes: notes.length > 0 ? notes.slice(0, MAX_NOTES).map((note) => clip(note, 300)) : undefined,
  });
}
