import { lazy } from '../../core/lazy.ts';
import { type Change, changesIn, type Revision } from './change.ts';
import type { Entry, EntryOf } from './entry.ts';

/** A prompt, and all that followed it until the next one. */
export interface Turn {
  prompt: EntryOf<'prompt'>;
  previous?: Turn;
  /** The agent was still at the previous turn's work: it was interrupted, or had tasks in the background. */
  overlaps: boolean;
  plan: string;
  reply: string;
  /** The files that the agent wrote to. */
  paths: Set<string>;
  /** What the agent changed, net of what it took back. */
  changes(): Change[];
  /** What changed after the agent had come to rest. */
  idleChanges(): Change[];
}

/** A file's text in a commit: null if it is not there, nothing if that cannot be told. */
export type TextAt = (commit: string, path: string) => string | null | undefined;

interface Draft extends Turn {
  edits: Revision[];
  idleEdits: Revision[];
}

/** Replays a journal, in which `undefined` stands for a damaged record. */
export function turnsOf(entries: readonly (Entry | undefined)[], textAt: TextAt): Turn[] {
  const turns: Draft[] = [];
  const texts = new Map<string, string | null | undefined>();
  const turnOfAgent = new Map<string, Draft | undefined>();
  let current: Draft | undefined;
  let working = false;
  let damaged = false;

  const addFile = ({ root, path, by, agent, base, text: after }: EntryOf<'file'>) => {
    const key = `${root}/${path}`;
    // A popped stash brings back what was recorded before.
    if (texts.get(key) === after) return;
    const before = base === undefined ? texts.get(key) : base && textAt(base, path);
    texts.set(key, after);
    // A subagent in the background keeps working for the prompt that it began under.
    if (agent && !turnOfAgent.has(agent)) turnOfAgent.set(agent, current);
    const turn = agent ? turnOfAgent.get(agent) : current;
    if (by === 'agent') turn?.paths.add(path);
    if (!turn || by === 'other' || before === undefined || after === undefined) return;
    // Work that follows a damaged record may answer a prompt that was in it.
    if (by !== 'idle' && damaged) return;
    const revisions = by === 'idle' ? turn.idleEdits : turn.edits;
    const open = revisions.findLast((revision) => revision.path === path);
    if (open?.after === before) open.after = after;
    else if (by !== 'repair') revisions.push({ path, before, after });
  };

  for (const entry of entries) {
    if (!entry) damaged ||= !working;
    else if (entry.kind === 'file') addFile(entry);
    else if (entry.kind === 'prompt') {
      current = begin(entry, current, working);
      turns.push(current);
      working = true;
      damaged = false;
    } else if (current && !damaged && entry.kind === 'plan') current.plan = entry.text;
    else if (current && !damaged && entry.kind === 'stop') {
      current.reply = entry.reply;
      working = !entry.idle;
    }
  }
  return turns;
}

function begin(prompt: EntryOf<'prompt'>, previous: Turn | undefined, overlaps: boolean): Draft {
  const edits: Revision[] = [];
  const idleEdits: Revision[] = [];
  const changes = lazy(() => changesIn(edits));
  const idleChanges = lazy(() => changesIn(idleEdits));
  return { prompt, previous, overlaps, plan: '', reply: '', paths: new Set(), edits, idleEdits, changes, idleChanges };
}

/** Up to `count` turns before this one, the nearest first. */
export function before(turn: Turn, count: number): Turn[] {
  const turns: Turn[] = [];
  for (let at = turn.previous; at && turns.length < count; at = at.previous) turns.push(at);
  return turns;
}
