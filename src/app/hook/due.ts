import { isCovered } from '../engine/coverage.ts';
import type { Tracked } from './state.ts';
import { displace, isTest, type Visit } from './visit.ts';

/**
 * Returns the session's files that some rule covers. Beside those that changed, it marks for judging: tests just
 * committed, files whose verdict the changed ones could affect, and at Stop those that have no verdict.
 */
export function markDue(visit: Visit): Tracked[] {
  const { event, files, terms, movement, baseline } = visit;
  const covered: Tracked[] = [];
  for (const file of files.values()) {
    if (file.ignored || !isCovered(file.path, terms)) {
      displace(file);
      Object.assign(file, { pending: undefined, stale: undefined, findings: undefined, unknown: undefined });
      continue;
    }
    covered.push(file);
    if (event.kind === 'shell') file.drafts &&= 'run';
    const isOwnCommit = movement.committed.has(file.path) && baseline.view.has(file.path);
    if (isOwnCommit && isTest(visit, file.path)) file.pending = file.committed = true;
  }

  const isStop = event.kind === 'stop';
  const anyChanged = covered.some(({ path, stamp }) => stamp !== visit.earlierStamps.get(path));
  for (const file of covered) {
    // Only a test's losses are worth following at every change; the rest can wait for Stop.
    if (file.dependent && (isStop || (anyChanged && isTest(visit, file.origin ?? file.path)))) file.stale = true;
    if (isStop && file.unknown) file.pending = true;
  }
  return covered;
}
