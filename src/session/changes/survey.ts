import type { Edit, ObservedChange } from '../../core/event.ts';
import { isVendored } from '../../core/roles.ts';
import {
  asBeforeLeftOver,
  type ChangeInput,
  changedUnseen,
  editedByAgent,
  isLeftToThisCommand,
  type Outcome,
  withClaimed,
} from '../attribution/changed-file.ts';
import type { Movement } from '../baseline/history-state.ts';
import type { Disk } from '../ports.ts';
import { type TrackedFile, type TrackedFiles, unseenFile } from '../state.ts';

export interface SurveyInput extends ChangeInput {
  movement: Movement;
}

export interface TreeInput extends SurveyInput {
  dirty: ReadonlySet<string>;
  hasStash: boolean;
}

export interface EditedFile extends Edit {
  isIgnored: boolean;
  /** The edit began from the baseline's text. */
  isAsBaseline: boolean;
}

export type FileEvent = Pick<ObservedChange, 'path' | 'by' | 'wasClean'>;

export interface Surveyed {
  files: TrackedFiles;
  changes: FileEvent[];
}

/** Takes note of the files that an edit tool wrote, and of whatever was committed since the previous event. */
export function surveyEdits(files: TrackedFiles, edits: readonly EditedFile[], input: SurveyInput): Surveyed {
  return lookAt(files, [...edits.map(({ path }) => path), ...input.movement.committed], (file) => {
    const edit = edits.find(({ path }) => path === file.path);
    if (file.state === 'ignored' || edit?.isIgnored) return { file: { ...file, state: 'ignored' } };
    if (edit) return editedByAgent(file, edit, input);
    return input.disk.stampOf(file.path) === file.stamp ? { file } : changedUnseen(file, input);
  });
}

/** Takes note of whatever changed on disk since the session's previous event. */
export function surveyTree(files: TrackedFiles, input: TreeInput): Surveyed {
  const { dirty, movement, baseline } = input;
  const returned = movement.replacedFiles ? [...baseline.overrides.keys(), ...input.claims().keys()] : [];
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
    if (isLeftToThisCommand(file, input)) return changedUnseen(asBeforeLeftOver(file), input);
    return { file: isDirty || baseline.overrides.has(path) ? file : settled(file, input) };
  }
  const isGitsDoing = movement.arrived.has(path) || (movement.replacedFiles && !isDirty);
  if (!isGitsDoing || movement.committed.has(path)) return changedUnseen(file, input);
  return {
    file: {
      ...withClaimed(file, input),
      stamp,
      seenAt: input.now,
      state: isDirty ? 'merged' : 'clean',
      due: 'changed',
      textHash: undefined,
    },
  };
}

/** For a file that git reports as unchanged and that has not been touched since the last look. */
function settled(file: TrackedFile, { authorship, hasStash }: TreeInput): TrackedFile | undefined {
  if (file.due === 'changed' || file.origin) return file;
  // Someone else's work may only be stashed, and is still theirs when it comes back.
  const mayReturn = (file.theirs || file.claimed) && (authorship.kind === 'agent' || hasStash);
  // Findings on such a file mean that git has been told to ignore it.
  if (file.own.length > 0) return { ...file, state: 'ignored' };
  return mayReturn || file.earlier.length > 0 ? file : undefined;
}
