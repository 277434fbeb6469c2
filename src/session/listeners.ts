import type { HookEvent, ModelText, ObservedChange } from '../core/event.ts';
import { baseName } from '../core/text.ts';
import { compose } from '../protocol/budget.ts';
import { type Listener, takeNews } from '../protocol/delta.ts';
import { openFindings, type Session } from './state.ts';
import type { Visit } from './visit.ts';

const MAX_SUBAGENTS = 50;

/** What the agent behind this event has not heard yet, and how many findings that is. */
export function wordToModel(
  { session, event, edited }: Visit,
  sightings: readonly ObservedChange[],
  notes: readonly string[],
): { model?: ModelText; told: number } {
  // A word to the model at Stop would make it go on.
  if (event.kind === 'stop') return { told: 0 };
  const listener = listenerFor(session, event.agent);
  const touched = sightings.filter(({ by }) => by === 'agent').map(({ path }) => path);
  listener.files &&= [...new Set([...listener.files, ...touched])];
  // Compaction has taken what it was told out of its context.
  if (event.kind === 'start') listener.told = [];
  const news = takeNews(listener, openFindings(session));
  return { model: compose(news, causeOf(event, edited), notes), told: news.findings.length };
}

function listenerFor({ listeners }: Session, agent: string | undefined): Listener {
  const known = listeners.find((listener) => listener.agent === agent);
  if (known) return known;
  const subagent = { agent, told: [], repaired: [], files: [] };
  if (listeners.push(subagent) > MAX_SUBAGENTS) listeners.splice(1, 1);
  return subagent;
}

function causeOf({ kind }: HookEvent, edited: readonly string[]): string {
  if (kind === 'after-edit') return `edit: ${edited.length === 1 ? edited.map(baseName) : `${edited.length} files`}`;
  return kind === 'shell' ? 'shell' : kind === 'handback' ? 'subagent' : 'earlier';
}
