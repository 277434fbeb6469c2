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
  /** A piece of work is over, or was taken back: the time for the files that are only `stale`. */
  isCheckpoint: boolean;
  isCovered(path: string): boolean;
  isTest(path: string): boolean;
  isCode(path: string): boolean;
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
  const changed = all.filter((file) => hasChanged(file, input) && isJudged(file, input));
  const changedPaths = new Set(changed.map(({ path }) => path));
  return byPath(all.map((file) => marked(file, changedPaths, input)));
}

function marked(file: TrackedFile, changed: ReadonlySet<string>, input: DueInput): TrackedFile {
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
  if (changed.size === 0 || file.due === 'changed' || file.due === 'affected') return file;
  // More work elsewhere can explain a finding away. To cause one, it has to alter something that the verdict rests on.
  if (file.restsOn?.some((other) => changed.has(other))) return { ...file, due: 'affected' };
  return file.dependsOnOthers ? { ...file, due: hasFindings(file) ? 'affected' : 'stale' } : file;
}

function hasFindings({ own }: TrackedFile): boolean {
  return own.some(({ severity }) => severity !== 'review');
}

/** The files to judge now, most urgent first, and among equals the one that changed last. */
export function dueFiles(files: TrackedFiles, input: DueInput): TrackedFile[] {
  const ranked = [...files.values()]
    .filter((file) => isDue(file, input))
    .map((file) => ({ file, rank: rank(file, input) }));
  return ranked.sort((a, b) => a.rank - b.rank || b.file.seenAt - a.file.seenAt).map(({ file }) => file);
}

function isDue(file: TrackedFile, { event, edited, isCheckpoint, isTest, isCode }: DueInput): boolean {
  const { path, origin = path, due, restsOn = [] } = file;
  if (due === 'no' || due === 'changed') return due === 'changed';
  if (event.kind !== 'after-edit') return due === 'affected' || isCheckpoint;
  // An edit waits only for a test's losses: those that are open, and those that went to the edited file.
  const restsOnEdited = edited.some((other) => !isCode(other) && restsOn.includes(other));
  return isTest(origin) && (isCheckpoint || hasFindings(file) || restsOnEdited);
}

const RANKS = { edited: 0, newTest: 1, newOther: 2, leftTest: 3, leftOther: 4, withFinding: 5, affected: 6, stale: 7 };

function rank(file: TrackedFile, input: DueInput): number {
  if (input.edited.includes(file.path)) return RANKS.edited;
  if (file.due === 'stale') return RANKS.stale;
  if (file.due === 'affected') return hasFindings(file) ? RANKS.withFinding : RANKS.affected;
  const guardsTests = input.isTest(file.path) || input.isManifest(file.path);
  if (hasChanged(file, input)) return guardsTests ? RANKS.newTest : RANKS.newOther;
  return guardsTests ? RANKS.leftTest : RANKS.leftOther;
}

function hasChanged({ path, stamp }: TrackedFile, { earlier }: DueInput): boolean {
  return stamp !== earlier.get(path)?.stamp;
}
