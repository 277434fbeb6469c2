import { groupBy } from '../../core/collections.ts';
import type { TrackedFile, TrackedFiles } from '../state.ts';

export interface Rename {
  origin: string;
  path: string;
}

export interface MovesInput {
  /** The files as this event found them. */
  earlier: TrackedFiles;
  isJudged(file: TrackedFile): boolean;
  /** Pairs deleted files with those that carry on their text. */
  renamesAmong(files: readonly TrackedFile[]): Promise<Rename[]>;
}

/** The paths that files were moved away from. Such a path is not judged: its successor is. */
export function vacated(files: TrackedFiles): Set<string | undefined> {
  return new Set([...files.values()].map(({ origin }) => origin));
}

/** Links each moved file to its origin, so that it keeps its baseline, its findings and their owners. */
export async function followMoves(known: TrackedFiles, input: MovesInput): Promise<TrackedFiles> {
  const judged = (files: TrackedFiles) => [...files.values()].filter(input.isJudged);
  const byStamp = withoutBrokenLinks(linked(known, renamesByStamp(judged(known), input.earlier)));

  const taken = vacated(byStamp);
  const unlinked = judged(byStamp).filter(({ path, origin }) => !origin && !taken.has(path));
  const deleted = unlinked.filter(isGone);
  const anyNewlyDeleted = deleted.some(({ due }) => due === 'changed');
  const present = unlinked.filter((file) => !isGone(file) && (anyNewlyDeleted || file.due === 'changed'));
  const files = linked(byStamp, deleted.length > 0 ? await input.renamesAmong([...deleted, ...present]) : []);

  for (const path of vacated(files)) {
    const left = path && files.get(path);
    if (left) files.set(path, { ...left, due: 'no' });
  }
  return files;
}

/** `mv` keeps a file's size and time, which is the only trace of a file that git never knew. */
function renamesByStamp(files: readonly TrackedFile[], earlier: TrackedFiles): Rename[] {
  const sizeAndTime = (stamp = '') => stamp.slice(0, stamp.lastIndexOf(':'));
  const justGone = files.filter((file) => isGone(file) && earlier.get(file.path)?.stamp);
  const candidates = groupBy(justGone, ({ path }) => sizeAndTime(earlier.get(path)?.stamp));
  return files.flatMap(({ path, stamp, due }) => {
    const isNew = stamp && due === 'changed' && !earlier.get(path)?.stamp;
    const from = isNew && candidates.get(sizeAndTime(stamp))?.shift();
    return from ? { origin: from.path, path } : [];
  });
}

/** A move is over once the file has gone too, or its origin is back. */
function withoutBrokenLinks(known: TrackedFiles): TrackedFiles {
  const files = new Map(known);
  for (const file of known.values()) {
    const origin = file.origin && known.get(file.origin);
    if (!origin || (isGone(origin) && !isGone(file))) continue;
    files
      .set(origin.path, { ...origin, due: 'changed' })
      .set(file.path, { ...file, due: 'changed', origin: undefined });
  }
  return files;
}

function linked(known: TrackedFiles, renames: readonly Rename[]): Map<string, TrackedFile> {
  const files = new Map(known);
  for (const rename of renames) {
    const [from, to] = [files.get(rename.origin), files.get(rename.path)];
    if (!from || !to || from === to) continue;
    const origin = from.origin ?? from.path;
    files.set(from.path, { ...from, origin: undefined, own: [], earlier: [] });
    files.set(to.path, {
      ...to,
      due: 'changed',
      origin: origin === to.path ? undefined : origin,
      own: [...from.own, ...to.own],
      others: from.others,
      theirs: to.theirs ?? from.theirs,
      earlier: from.earlier,
    });
  }
  return files;
}

function isGone({ stamp }: TrackedFile): boolean {
  return stamp === '';
}
