import { groupBy } from '../core/collections.ts';
import type { Revision } from '../engine/parsed-change.ts';
import { joinRenames } from '../engine/renames.ts';
import type { Tracked } from './state.ts';
import type { Visit } from './visit.ts';

/** Loads these files of the session as revisions. */
export type Load = (files: readonly Tracked[]) => Promise<Revision[]>;

/** The paths that files of the session were moved away from. Such a path is not judged: its successor is. */
export function vacated({ files }: Pick<Visit, 'files'>): Set<string | undefined> {
  return new Set([...files.values()].map(({ origin }) => origin));
}

/** Links each moved file to its origin, so that it keeps its baseline, its findings and their owners. */
export async function followMoves(visit: Visit, covered: Tracked[], load: Load) {
  const { files, earlierStamps } = visit;
  const isGone = ({ stamp }: Tracked) => stamp === '';

  // `mv` keeps a file's size and time, which is the only trace of a file that git never knew.
  const lookOf = (stamp = '') => stamp.slice(0, stamp.lastIndexOf(':'));
  const justGone = covered.filter((file) => isGone(file) && lookOf(earlierStamps.get(file.path)));
  const byLook = groupBy(justGone, ({ path }) => lookOf(earlierStamps.get(path)));
  for (const to of justGone.length > 0 ? covered : []) {
    const isNew = to.pending && !earlierStamps.get(to.path);
    const from = isNew && byLook.get(lookOf(to.stamp))?.shift();
    if (from) link(from, to);
  }

  for (const file of covered) {
    const origin = file.origin === undefined ? undefined : files.get(file.origin);
    if (origin && (isGone(file) || !isGone(origin))) {
      origin.pending = file.pending = true;
      file.origin = undefined;
    }
  }

  const taken = vacated(visit);
  const unlinked = covered.filter((file) => !file.origin && !taken.has(file.path));
  const deleted = unlinked.filter(isGone);
  if (deleted.length === 0) return;
  const anyNewlyDeleted = deleted.some(({ pending }) => pending);
  const present = unlinked.filter((file) => !isGone(file) && (anyNewlyDeleted || file.pending));
  for (const { origin, path } of joinRenames(await load([...deleted, ...present]))) {
    const [from, to] = [files.get(origin), files.get(path)];
    if (from && to && from !== to) link(from, to);
  }
}

function link(from: Tracked, to: Tracked): void {
  const origin = from.origin ?? from.path;
  Object.assign(to, {
    pending: true,
    origin: origin === to.path ? undefined : origin,
    findings: [...(from.findings ?? []), ...(to.findings ?? [])],
    inherited: to.inherited ?? from.inherited,
    disowned: from.disowned,
    drafts: from.drafts,
    pins: from.pins,
  });
  Object.assign(from, { origin: undefined, findings: undefined, drafts: undefined });
}
