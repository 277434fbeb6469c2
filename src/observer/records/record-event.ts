import type { HookEvent, ObservedChange } from '../../core/event.ts';
import { matchesAny } from '../../core/globs.ts';
import type { Config, Policy } from '../../core/policy.ts';
import type { Repo } from '../../workspace/repo.ts';
import type { Entry, EntryOf } from '../compare/entry.ts';
import { copySpec, record } from './journal.ts';
import { isRecordable } from './recordable.ts';

export interface ObserverInput {
  repo: Repo;
  event: HookEvent;
  policy: Policy;
  changes: readonly ObservedChange[];
  /** The files in which this session's agent has findings that it was told of before this event. */
  filesWithFindings: readonly string[];
}

/** In characters. A longer file is data, and a longer prompt is mostly something pasted. */
const [MAX_FILE, MAX_SAID] = [500_000, 50_000];
/** An event that changes more than this is a tool's work, such as a formatter's. The rest is noted without its text. */
const [MAX_FILES, MAX_EVENT] = [200, 2_000_000];

/** Records an event for the observer. It returns nothing and never throws, so it cannot change what the hook says. */
export function recordEvent(input: ObserverInput): void {
  try {
    if (!input.policy.config.observer) return;
    const at = Date.now();
    const entries = [...filesIn(input, at), ...wordsIn(input, at)];
    if (entries.length > 0) record(input.repo, input.event.session, entries);
  } catch {
    // A lost record costs a flag at most.
  }
}

export function mayRecord({ ignore }: Config, path: string): boolean {
  return isRecordable(path) && !matchesAny(ignore, path);
}

function filesIn({ repo, event, policy, filesWithFindings, changes }: ObserverInput, at: number): Entry[] {
  const authorOf = ({ by, path }: ObservedChange) => {
    if (by === 'agent') return filesWithFindings.includes(path) ? 'repair' : 'agent';
    return by === 'idle' ? 'idle' : 'other';
  };
  let room = MAX_EVENT;
  const recordable = changes.filter(({ path }) => mayRecord(policy.config, path));
  return recordable.map((change, index): EntryOf<'file'> => {
    const fits = index < MAX_FILES && room > 0 && (change.text?.length ?? 0) <= MAX_FILE;
    const text = fits ? change.text : undefined;
    room -= text?.length ?? 0;
    const base = change.wasClean ? (change.commit ?? null) : undefined;
    return {
      kind: 'file',
      at,
      root: repo.root,
      path: change.path,
      by: authorOf(change),
      agent: event.agent,
      base,
      text,
    };
  });
}

function wordsIn({ repo, event, policy: { config, task } }: ObserverInput, at: number): Entry[] {
  switch (event.kind) {
    case 'prompt': {
      if (event.injected || event.agent) return [];
      const declared = task && { goal: task.goal, kind: task.kind };
      const context = { task: declared, spec: copySpec(repo, config.spec), tests: config.tests };
      return [{ kind: 'prompt', at, session: event.session, text: event.text.slice(0, MAX_SAID), ...context }];
    }
    case 'before-build':
    case 'plan':
      return event.text ? [{ kind: 'plan', at, text: event.text.slice(0, MAX_SAID) }] : [];
    case 'stop':
      return [{ kind: 'stop', at, reply: event.reply?.slice(-MAX_SAID) ?? '', idle: event.idle }];
    default:
      return [];
  }
}
