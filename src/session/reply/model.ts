import { type HookEvent, reachesModel } from '../../core/event.ts';
import { baseName } from '../../core/text.ts';
import { type Listener, type News, type OpenFinding, takeNews } from '../../protocol/delta.ts';

const MAX_SUBAGENTS = 50;

/** What the agent behind this event has not heard yet. `touched` are the files that it has just changed. */
export function newsForModel(
  known: readonly Listener[],
  event: HookEvent,
  touched: readonly string[],
  open: readonly OpenFinding[],
): { listeners: readonly Listener[]; news: News } {
  if (!reachesModel(event)) return { listeners: known, news: { findings: [], resolved: 0 } };
  const { agent } = event;
  const old = known.find((listener) => listener.agent === agent) ?? { agent, told: [], repaired: [] };
  const files = agent === undefined ? undefined : [...new Set([...(old.files ?? []), ...touched])];
  // Compaction has taken what it was told out of its context.
  const told = event.kind === 'start' && event.compacted ? [] : old.told;
  const { listener, news } = takeNews({ ...old, told, files }, open);

  const all = [...known.filter((other) => other !== old), listener];
  return { listeners: all.filter((each, index) => !each.agent || index >= all.length - MAX_SUBAGENTS), news };
}

export function causeOf({ kind }: HookEvent, edited: readonly string[]): string {
  if (kind === 'after-edit') return `edit: ${edited.length === 1 ? edited.map(baseName) : `${edited.length} files`}`;
  if (kind === 'handback') return 'subagent';
  return kind === 'shell' ? 'shell' : 'earlier';
}
