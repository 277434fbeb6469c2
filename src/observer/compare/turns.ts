import { lazy } from '../../core/lazy.ts';
import { diffsOf, type FileDiff, type FileEdit } from './changed/file-diff.ts';
import type { Entry, EntryOf } from './entry.ts';

/** A prompt, and all that followed it until the next one. */
export interface Turn {
  prompt: EntryOf<'prompt'>;
  previous?: Turn;
  /** The agent was still at the previous turn's work: it was interrupted, or had tasks in the background. */
  overlaps: boolean;
  plan: string;
  reply: string;
  /** When the agent last stopped. */
  endedAt?: number;
  /** The files that the agent wrote to. */
  paths: Set<string>;
  /** What the agent changed, net of what it took back. */
  changes(): FileDiff[];
  /** What changed after the agent had come to rest. */
  idleChanges(): FileDiff[];
}

/** A file's text in a commit: null if it is not there or there is no commit, nothing if that cannot be told. */
export type TextAt = (commit: string | null, path: string) => string | null | undefined;

interface OpenTurn extends Turn {
  edits: FileEdit[];
  idleEdits: FileEdit[];
}

/** Replays a journal, in which `undefined` stands for a damaged record. */
export function turnsOf(entries: readonly (Entry | undefined)[], textAt: TextAt): Turn[] {
  const turns: OpenTurn[] = [];
  const texts = new Map<string, string | null | undefined>();
  const turnOfAgent = new Map<string, OpenTurn | undefined>();
  let current: OpenTurn | undefined;
  let working = false;
  let damaged = false;

  // One in the background keeps working for the prompt that it began under.
  const turnOfSubagent = (agent: string) => {
    if (!turnOfAgent.has(agent)) turnOfAgent.set(agent, current);
    return turnOfAgent.get(agent);
  };

  const addFile = ({ root, path, by, agent, base, text: after }: EntryOf<'file'>) => {
    const key = `${root}/${path}`;
    // A popped stash brings back what was recorded before.
    if (after !== undefined && texts.get(key) === after) return;
    const before = base === undefined ? texts.get(key) : textAt(base, path);
    texts.set(key, after);
    const turn = agent ? turnOfSubagent(agent) : current;
    if (!turn) return;
    if (by === 'agent') turn.paths.add(path);
    // Work that follows a damaged record may answer a prompt that was in it.
    if (by === 'idle' || !damaged) addEdit(turn, by, { path, before, after });
  };

  const addWords = (entry: EntryOf<'plan' | 'stop'>) => {
    if (!current || damaged) return;
    if (entry.kind === 'plan') current.plan = entry.text;
    else {
      current.reply = entry.reply;
      current.endedAt = entry.at;
      working = !entry.idle;
    }
  };

  for (const entry of entries) {
    if (!entry) damaged ||= !working;
    else if (entry.kind === 'file') addFile(entry);
    else if (entry.kind !== 'prompt') addWords(entry);
    else {
      current = begin(entry, current, working);
      turns.push(current);
      working = true;
      damaged = false;
    }
  }
  return turns;
}

/** Edits that follow on from each other become one. A repair only ever extends an edit. */
function addEdit(
  turn: OpenTurn,
  by: EntryOf<'file'>['by'],
  { path, before, after }: Partial<FileEdit> & { path: string },
) {
  if (by === 'other' || before === undefined || after === undefined) return;
  const edits = by === 'idle' ? turn.idleEdits : turn.edits;
  const last = edits.findLast((edit) => edit.path === path);
  if (last?.after === before) last.after = after;
  else if (by !== 'repair') edits.push({ path, before, after });
}

function begin(prompt: EntryOf<'prompt'>, previous: Turn | undefined, overlaps: boolean): OpenTurn {
  const edits: FileEdit[] = [];
  const idleEdits: FileEdit[] = [];
  const changes = lazy(() => diffsOf(edits));
  const idleChanges = lazy(() => diffsOf(idleEdits));
  return { prompt, previous, overlaps, plan: '', reply: '', paths: new Set(), edits, idleEdits, changes, idleChanges };
}

/** Up to `count` turns before this one, the nearest first. */
export function turnsBefore(turn: Turn, count: number): Turn[] {
  const turns: Turn[] = [];
  for (let at = turn.previous; at && turns.length < count; at = at.previous) turns.push(at);
  return turns;
}
