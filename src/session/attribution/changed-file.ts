import type { ObservedChange } from '../../core/event.ts';
import { sampledHash } from '../../core/text.ts';
import { type Baseline, sourceOf } from '../baseline/source.ts';
import type { Copies, Disk, Text } from '../ports.ts';
import type { TheirVersion, TrackedFile, TrackedFiles } from '../state.ts';
import type { Authorship } from './authorship.ts';
import { claimOn, isAsClaimed } from './claims.ts';

export interface ChangeInput {
  now: number;
  /** The subagent behind the event, or '' for the main agent. */
  agent: string;
  authorship: Authorship;
  baseline: Baseline;
  disk: Disk;
  copies: Copies;
  claims(): TrackedFiles;
  isCovered(path: string): boolean;
}

/** What a look made of one file. With no `file` it is forgotten, and with no `by` it has not changed. */
export interface Outcome {
  file?: TrackedFile;
  by?: ObservedChange['by'];
}

/** An edit tool answers for the step from `before`. Whatever led up to that unseen was someone else. */
export function editedByAgent(
  file: TrackedFile,
  edit: { before?: Text; isAsBaseline: boolean },
  input: ChangeInput,
): Outcome {
  const { authorship, disk } = input;
  const { before, isAsBaseline } = edit;
  const mayHaveWritten = authorship.kind === 'agent' && authorship.since < Infinity;
  if (before === undefined || mayHaveWritten) return changedByAgent(withClaimed(file, input), 'edited', input);
  const isUnread = file.textHash === undefined && (file.state === 'edited' || file.state === 'written');
  const isAsLastSeen = isAsBaseline || isUnread || file.textHash === sampledHash(before ?? '');
  const start = isAsLastSeen ? file : leftByOthers(file, before, '', input);
  return changedByAgent(start, 'edited', input, sampledHash(disk.textOf(file.path) ?? ''));
}

/** A change that was found on disk is another session's if that claims it, and otherwise goes by its time. */
export function changedUnseen(file: TrackedFile, input: ChangeInput): Outcome {
  const { authorship, disk } = input;
  const claim = claimOn(file, input.claims());
  if (claim && isAsClaimed(claim, disk)) return { by: 'foreign', file: changedByOthers(file, input) };
  if (authorship.kind !== 'agent') return { by: authorship.kind, file: changedByOthers(file, input) };
  if (disk.changedAt(file.path) >= authorship.since) return changedByAgent(withClaimed(file, input), 'written', input);
  const left = changedByOthers(file, input);
  const theirs = left.theirs && { ...left.theirs, leftOverBy: input.agent };
  return { by: 'nobody', file: { ...left, theirs, formerlyTheirs: file.theirs } };
}

/** Subagents run side by side, so one may come upon what another's command has written before that has ended. */
export function isLeftToThisCommand({ path, state, theirs }: TrackedFile, { agent, authorship, disk }: ChangeInput) {
  if (state !== 'theirs' || theirs?.leftOverBy === undefined || theirs.leftOverBy === agent) return false;
  return authorship.kind === 'agent' && disk.changedAt(path) >= authorship.since;
}

export function asBeforeLeftOver(file: TrackedFile): TrackedFile {
  return { ...file, stamp: 'none', seenAt: 0, theirs: file.formerlyTheirs, others: [] };
}

/** The findings of a change that another session made before this one are not this one's. */
export function withClaimed(file: TrackedFile, { claims, disk }: ChangeInput): TrackedFile {
  const claim = claimOn(file, claims());
  // An edit tool that writes the very same text again has made it this session's too.
  if (!claim || isAsClaimed(claim, disk)) return file;
  return { ...file, claimed: [...claim.own, ...claim.others] };
}

function changedByAgent(
  file: TrackedFile,
  state: 'edited' | 'written',
  input: ChangeInput,
  textHash?: string,
): Outcome {
  const stamp = input.disk.stampOf(file.path);
  const changed = { stamp, seenAt: input.now, state, textHash, formerlyTheirs: undefined };
  return { by: 'agent', file: { ...file, ...changed, due: 'changed' } };
}

function changedByOthers(file: TrackedFile, input: ChangeInput): TrackedFile {
  const { disk, isCovered } = input;
  const stamp = disk.stampOf(file.path);
  const left = leftByOthers(file, isCovered(file.path) ? disk.textOf(file.path) : '', stamp, input);
  // It needs judging only to see whether the agent's findings are still there.
  const due = file.own.length > 0 ? 'changed' : file.due;
  return { ...left, stamp, seenAt: input.now, state: 'theirs', due, unknown: undefined, holdsForReports: false };
}

function leftByOthers(file: TrackedFile, text: Text, stamp: string, { baseline, copies }: ChangeInput): TrackedFile {
  const theirs: TheirVersion = {
    // Of a file that cannot be read, nothing is known to be theirs.
    text: text ? copies.save(text) : null,
    stamp,
    baselines: [...new Set([sourceOf(baseline, file.origin ?? file.path), baseline.commit])],
    adopted: file.own.map(({ fingerprint }) => fingerprint),
  };
  const earlier = file.earlier.filter((form) => form.kind === 'commit' || form.only);
  return { ...file, theirs, earlier, others: [], claimed: undefined, textHash: sampledHash(text ?? '') };
}
