import type { HookEvent } from '../../core/event.ts';
import type { OpenFinding } from '../../protocol/delta.ts';
import type { Movement } from '../baseline/history-state.ts';
import type { Baseline } from '../baseline/source.ts';
import { byPath, markNotFixed, type TrackedFile, type TrackedFiles } from '../state.ts';

export interface DueInput {
  event: HookEvent;
  edited: readonly string[];
  /** The files as this event found them. */
  earlier: TrackedFiles;
  baseline: Baseline;
  movement: Movement;
  isCovered(path: string): boolean;
  isTest(path: string): boolean;
  isManifest(path: string): boolean;
  needsAnotherLook(finding: OpenFinding): boolean;
}

/** After a checkout, a stash or a change of policy, open findings are looked for again, and none that goes was fixed. */
export function doubtFindings(file: TrackedFile): TrackedFile {
  return file.own.length > 0 ? { ...file, own: markNotFixed(file.own), due: 'changed' } : file;
}

export function isJudged({ path, state }: TrackedFile, { isCovered }: Pick<DueInput, 'isCovered'>): boolean {
  return state !== 'ignored' && isCovered(path);
}

/**
 * Beside the files that changed, marks for judging: tests just committed, files whose verdict the changed ones could
 * affect, and, except during an edit, those that have no verdict.
 */
export function markDue(files: TrackedFiles, input: DueInput): TrackedFiles {
  const all = [...files.values()];
  const anyChanged = all.some((file) => hasChanged(file, input) && isJudged(file, input));
  return byPath(all.map((file) => marked(file, anyChanged, input)));
}

function marked(file: TrackedFile, anyChanged: boolean, input: DueInput): TrackedFile {
  const { path } = file;
  const { movement, baseline } = input;
  if (!isJudged(file, input)) return { ...file, due: 'no', own: [], unknown: undefined };
  if (movement.from && movement.committed.has(path) && baseline.overrides.has(path) && input.isTest(path)) {
    // The text may also hold what a merge brought, or someone else's work. Then only losses already known are followed.
    const isAllOwn = !movement.replacedFiles && file.state !== 'theirs';
    const only = isAllOwn ? undefined : file.own.map(({ fingerprint }) => fingerprint);
    return { ...file, due: 'changed', earlier: [...file.earlier, { kind: 'commit', commit: movement.from, only }] };
  }
  // Once for each text: a file that is too much even then would otherwise slow every event.
  if (input.event.kind !== 'after-edit' && file.unknown && file.retried !== file.stamp) {
    return { ...file, due: 'changed', retried: file.stamp };
  }
  if (file.own.some(input.needsAnotherLook)) return { ...file, due: 'changed' };
  return file.due === 'no' && file.dependsOnOthers && anyChanged ? { ...file, due: 'affected' } : file;
}

/** The files to judge now, most urgent first. */
export function dueFiles(files: TrackedFiles, input: DueInput): TrackedFile[] {
  const ranked = [...files.values()]
    .filter((file) => isDue(file, input))
    .map((file) => ({ file, rank: rank(file, input) }));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ file }) => file);
}

/** Only a test's losses are worth following from file to file on every edit. */
function isDue({ path, origin = path, due }: TrackedFile, { event, isTest }: DueInput): boolean {
  return due === 'changed' || (due === 'affected' && (event.kind !== 'after-edit' || isTest(origin)));
}

const RANKS = { edited: 0, newTest: 1, newOther: 2, leftTest: 3, leftOther: 4, affectedFinding: 5, affected: 6 };

function rank(file: TrackedFile, input: DueInput): number {
  if (input.edited.includes(file.path)) return RANKS.edited;
  if (file.due === 'affected') return file.own.length > 0 ? RANKS.affectedFinding : RANKS.affected;
  const guardsTests = input.isTest(file.path) || input.isManifest(file.path);
  if (hasChanged(file, input)) return guardsTests ? RANKS.newTest : RANKS.newOther;
  return guardsTests ? RANKS.leftTest : RANKS.leftOther;
}

function hasChanged({ path, stamp }: TrackedFile, { earlier }: DueInput): boolean {
  return stamp !== earlier.get(path)?.stamp;
}
