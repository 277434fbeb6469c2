import type { ObservedChange } from '../../core/event.ts';
import { isVendored } from '../../core/roles.ts';
import { claimOn, isAsClaimed } from '../attribution/claims.ts';
import type { Movement } from '../baseline/history-state.ts';
import { type Baseline, sourceOf } from '../baseline/source.ts';
import type { Disk, TextStore } from '../ports.ts';
import { type TrackedFile, type TrackedFiles, unseenFile } from '../state.ts';

export interface SurveyInput {
  now: number;
  baseline: Baseline;
  movement: Movement;
  disk: Disk;
  texts: TextStore;
  claims(): TrackedFiles;
  isCovered(path: string): boolean;
}

export interface TreeInput extends SurveyInput {
  dirty: ReadonlySet<string>;
  /** Whose doing the changes since the previous event are, unless another session claims them. */
  author: 'agent' | 'found' | 'idle';
  hasStash: boolean;
}

export type FileEvent = Pick<ObservedChange, 'path' | 'by' | 'wasClean'>;

export interface Surveyed {
  files: TrackedFiles;
  changes: FileEvent[];
}

/** What a look made of one file. With no `file` it is forgotten, and with no `by` nobody changed it. */
interface Outcome {
  file?: TrackedFile;
  by?: FileEvent['by'];
}

/** Takes note of the files that an edit tool wrote, and of whatever the agent committed in passing. */
export function surveyEdits(files: TrackedFiles, edited: string[], ignored: ReadonlySet<string>, input: SurveyInput) {
  return lookAt(files, [...edited, ...input.movement.committed], (file) => {
    if (file.state === 'ignored' || ignored.has(file.path)) return { file: { ...file, state: 'ignored' } };
    if (edited.includes(file.path)) return changedByAgent(file, 'edited', input);
    return input.disk.stampOf(file.path) === file.stamp ? { file } : changedBy('agent', file, input);
  });
}

/** Takes note of whatever changed on disk since the session's previous event. */
export function surveyTree(files: TrackedFiles, input: TreeInput): Surveyed {
  const { dirty, movement, baseline } = input;
  const returned = movement.replacedFiles ? baseline.overrides.keys() : [];
  return lookAt(files, [...files.keys(), ...dirty, ...movement.committed, ...returned], (file) =>
    lookInTree(file, input),
  );
}

/** Adds the changed files that no event has shown yet, for an edit to be paired with. */
export function withSurroundings(files: TrackedFiles, dirty: readonly string[], disk: Disk): TrackedFiles {
  const unseen = dirty.filter((path) => !files.has(path) && !isVendored(path));
  return new Map([...files, ...unseen.map((path) => [path, unseenFile(path, disk.stampOf(path) && 'none')] as const)]);
}

function lookAt(known: TrackedFiles, paths: string[], look: (file: TrackedFile) => Outcome): Surveyed {
  const files = new Map(known);
  const changes: FileEvent[] = [];
  for (const path of new Set(paths)) {
    if (isVendored(path)) continue;
    const old = known.get(path) ?? unseenFile(path);
    const { file, by } = look(old);
    if (file) files.set(path, file);
    else files.delete(path);
    if (by) changes.push({ path, by, wasClean: old.state === 'unseen' || old.state === 'clean' });
  }
  return { files, changes };
}

function lookInTree(file: TrackedFile, input: TreeInput): Outcome {
  const { path, state } = file;
  const { movement, baseline } = input;
  const isDirty = input.dirty.has(path);
  if (state === 'ignored' && !isDirty) return { file };
  const stamp = input.disk.stampOf(path);
  if (stamp === file.stamp && state !== 'unseen' && state !== 'ignored') {
    return { file: isDirty || baseline.overrides.has(path) ? file : settled(file, input) };
  }
  const isGitsDoing = movement.arrived.has(path) || (movement.replacedFiles && !isDirty);
  if (!isGitsDoing || movement.committed.has(path)) return changedBy(input.author, file, input);
  return { file: { ...file, stamp, seenAt: input.now, state: isDirty ? 'merged' : 'clean', due: 'changed' } };
}

/** For a file that git reports as unchanged and that has not been touched since the last look. */
function settled(file: TrackedFile, { author, hasStash }: TreeInput): TrackedFile | undefined {
  if (file.due === 'changed' || file.origin) return file;
  // Someone else's work may only be stashed, and is still theirs when it comes back.
  const mayReturn = file.theirs && (author === 'agent' || hasStash);
  // Findings on such a file mean that git has been told to ignore it.
  if (file.own.length > 0) return { ...file, state: 'ignored' };
  return mayReturn || file.earlier.length > 0 ? file : undefined;
}

function changedBy(author: TreeInput['author'], file: TrackedFile, input: SurveyInput): Outcome {
  const claim = claimOn(file, input.claims());
  if (claim && isAsClaimed(claim, input.disk)) return changedByOther(file, 'foreign', input);
  return author === 'agent' ? changedByAgent(file, 'written', input) : changedByOther(file, author, input);
}

function changedByAgent(file: TrackedFile, state: 'edited' | 'written', input: SurveyInput): Outcome {
  const stamp = input.disk.stampOf(file.path);
  const claim = claimOn(file, input.claims());
  // An edit tool that writes the very same text again has made it this session's too.
  const claimed = claim && !isAsClaimed(claim, input.disk) ? [...claim.own, ...claim.others] : [];
  const others = [...file.others, ...claimed];
  return { by: 'agent', file: { ...file, stamp, seenAt: input.now, state, due: 'changed', others } };
}

function changedByOther(file: TrackedFile, by: FileEvent['by'], input: SurveyInput): Outcome {
  const { path, origin = path, own } = file;
  const { disk, baseline } = input;
  const stamp = disk.stampOf(path);
  const text = input.isCovered(path) ? disk.textOf(path) : undefined;
  const theirs = {
    text: typeof text === 'string' ? input.texts.save(text) : text,
    stamp,
    baselines: [...new Set([sourceOf(baseline, origin), baseline.commit])],
    adopted: own.map(({ fingerprint }) => fingerprint),
  };
  const earlier = file.earlier.filter(({ kind }) => kind === 'commit');
  // It needs judging only to see whether the agent's findings are still there.
  const due = own.length > 0 ? 'changed' : file.due;
  return { by, file: { ...file, stamp, seenAt: input.now, state: 'theirs', due, theirs, earlier, unknown: undefined } };
}
