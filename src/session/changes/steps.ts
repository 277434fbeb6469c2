import type { Edit } from '../../core/event.ts';
import { sampledHash } from '../../core/text.ts';
import type { Verdict } from '../ports.ts';
import type { TrackedFile, TrackedFiles } from '../state.ts';

// An agent works through a test file a few lines at a time, and each edit would read again all that the earlier ones
// changed. A test that had lost nothing, and loses nothing in this edit, has lost nothing. The same does not hold for
// source, where a copy or a table of answers can grow line by line.

interface StepInput {
  edits: readonly Edit[];
  /** The files as this event found them. */
  earlier: TrackedFiles;
  isTest(path: string): boolean;
}

/** The text that an edit to one test file began from, if that very text was judged and had no finding of any kind. */
export function cleanTextBefore({ path, origin }: TrackedFile, { edits, earlier, isTest }: StepInput) {
  const [edit, old] = [edits.length === 1 ? edits[0] : undefined, earlier.get(path)];
  if (edit?.path !== path || !edit.before || !old || origin || !isTest(path)) return undefined;
  const wasJudged = (old.state === 'edited' || old.state === 'written') && old.due !== 'changed' && !old.unknown;
  const wasClean = wasJudged && old.own.length + old.others.length === 0;
  return wasClean && old.textHash === sampledHash(edit.before) ? edit.before : undefined;
}

export function isClean({ findings, evidence }: Verdict): boolean {
  return findings.length === 0 && evidence.every(({ state }) => state === 'proven');
}

/** The file still rests on what it did before the edit. At the next checkpoint it is judged as a whole. */
export function afterCleanStep(file: TrackedFile, earlier: TrackedFiles): TrackedFile {
  const old = earlier.get(file.path);
  return {
    ...file,
    due: old?.due === 'affected' ? 'affected' : 'stale',
    dependsOnOthers: file.dependsOnOthers || old?.dependsOnOthers,
    restsOn: [...new Set([...(file.restsOn ?? []), ...(old?.restsOn ?? [])])],
    holdsForReports: false,
  };
}
