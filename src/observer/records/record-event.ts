import type { HookEvent, ObservedChange } from '../../core/event.ts';
import { matchesAny } from '../../core/globs.ts';
import type { Config, Policy } from '../../core/policy.ts';
import type { Repo } from '../../workspace/repo.ts';
import {
  isObserverOff,
  isStorageNoticeGiven,
  markStorageNoticeGiven,
  STORAGE_NOTICE,
} from '../../workspace/user-state.ts';
import type { Entry } from '../compare/entry.ts';
import { copySpec, readLineHashes, record, writeLineHashes } from './journal.ts';
import { moveOldRecords } from './old-records.ts';
import { isRecordable } from './recordable.ts';
import { fileKey, type LastVersions, toStore, type Unstored } from './to-store.ts';

export interface ObserverInput {
  repo: Repo;
  event: HookEvent;
  policy: Policy;
  changes: readonly ObservedChange[];
  /** The files in which this session's agent has findings that it was told of before this event. */
  filesWithFindings: readonly string[];
  /** Another work tree records what was said. */
  onlyFiles?: boolean;
}

/** In characters. A longer file is data, and a longer prompt is mostly something pasted. */
const [MAX_FILE, MAX_SAID] = [500_000, 50_000];
/** An event that changes more than this is a tool's work, such as a formatter's. The rest is noted without its text. */
const [MAX_FILES, MAX_EVENT] = [200, 2_000_000];

/** How long one event may go on moving old records, once it has begun a session's. */
const MOVING_MS = 200;

/** Records an event for the observer. It returns nothing and never throws, so it cannot change what the hook says. */
export async function recordEvent(input: ObserverInput): Promise<void> {
  const { repo, event, policy } = input;
  try {
    if (isRecording(policy.config)) await store(repo, event.session, entriesIn(input, Date.now()));
    if (event.kind === 'start' || event.kind === 'prompt') await moveOldRecords(repo, Date.now() + MOVING_MS);
  } catch {
    // A lost record costs a flag at most.
  }
}

/** The line that tells a person, the first time, that their prompts are stored. Ask only if it will be shown. */
export function storageNotice(event: HookEvent, { config }: Policy): string | undefined {
  try {
    const isDue = (event.kind === 'start' || event.kind === 'prompt') && isRecording(config) && !isStorageNoticeGiven();
    if (isDue) markStorageNoticeGiven();
    return isDue ? STORAGE_NOTICE : undefined;
  } catch {
    // Where this cannot be noted, no prompt can be stored either.
    return undefined;
  }
}

export function isRecording({ observer }: Config): boolean {
  return observer && !isObserverOff();
}

function entriesIn(input: ObserverInput, at: number): Unstored[] {
  return [...filesIn(input, at), ...(input.onlyFiles ? [] : wordsIn(input, at))];
}

async function store(repo: Repo, session: string, entries: readonly Unstored[]): Promise<void> {
  if (entries.length === 0) return;
  const keys = entries.flatMap((entry) =>
    entry.kind === 'file' && typeof entry.text === 'string' ? fileKey(entry) : [],
  );
  const versions: LastVersions = new Map(keys.map((key) => [key, readLineHashes(repo, session, key)]));
  record(repo, session, await toStore(repo, entries, versions));
  // After the journal: if this is lost, the next patch starts from an older version, which the journal has too.
  for (const [key, hashes] of versions) if (hashes) writeLineHashes(repo, session, key, hashes);
}

export function mayRecord({ ignore }: Config, path: string): boolean {
  return isRecordable(path) && !matchesAny(ignore, path);
}

function filesIn({ repo, event, policy, filesWithFindings, changes }: ObserverInput, at: number): Unstored[] {
  const authorOf = ({ by, path }: ObservedChange) => {
    if (by === 'agent') return filesWithFindings.includes(path) ? 'repair' : 'agent';
    return by === 'idle' ? 'idle' : 'other';
  };
  let room = MAX_EVENT;
  const recordable = changes.filter(({ path }) => mayRecord(policy.config, path));
  return recordable.map((change, index): Unstored => {
    const fits = index < MAX_FILES && room > 0 && (change.text?.length ?? 0) <= MAX_FILE;
    const text = fits ? change.text : undefined;
    room -= text?.length ?? 0;
    const { path, commit, wasClean, before } = change;
    const base = wasClean ? (commit ?? null) : undefined;
    const near = commit ? { commit, text: wasClean ? before : undefined } : undefined;
    return {
      kind: 'file',
      at,
      root: repo.root,
      path,
      near,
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
