import { resolve } from 'node:path';
import type { Client } from '../../core/event.ts';
import { onlyReads } from '../../session/attribution/commands.ts';
import { hasVerifyNews } from '../../workspace/background-verify.ts';
import { appendLog } from '../../workspace/event-log.ts';
import { findRepo } from '../../workspace/repo.ts';
import { markQuiet } from '../../workspace/session-files.ts';

/** Handles one payload. `say` gets the client's reply. */
export async function runHook(client: Client, payload: string, say: (text: string) => void): Promise<void> {
  const decoded = client.decode(JSON.parse(payload));
  if (!decoded) return;
  const { event, encode } = decoded;
  // Most commands only read. They have nothing to answer for, so nothing else is loaded for them.
  if (event.kind === 'shell' && event.command && onlyReads(event.command)) {
    const repo = findRepo(resolve(event.cwd));
    if (!repo) return;
    markQuiet(repo, event);
    if (!event.agent && hasVerifyNews(repo, event.session)) {
      await (await import('./verify-news.ts')).tellVerifyNews(repo, event, (reply) => say(encode(reply)));
    }
    appendLog(repo, { event: event.kind, client: client.name });
    return;
  }
  if (event.kind === 'start') (await import('../../setup/expose.ts')).exposeCommand();
  const { handle } = await import('./handle.ts');
  await handle(event, client, (reply) => say(encode(reply)));
}
