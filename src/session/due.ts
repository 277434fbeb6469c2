import { isCovered } from '../engine/coverage.ts';
import type { Tracked } from './state.ts';
import { displace, isTest, type Visit } from './visit.ts';

/**
 * Returns the session's files that some rule covers. Beside those that changed, it marks for judging: tests just
 * committed, files whose verdict the changed ones could affect, and at Stop those that have no verdict.
 */
export function markDue(visit: Visit): Tracked[] {
  const { event, files, policy, movement, baseline, earlierStamps } = visit;
  const covered: Tracked[] = [];
  for (const file of files.values()) {
    if (file.ignored || !isCovered(file.path, policy)) {
      displace(file);
      Object.assign(file, { pending: undefined, stale: undefined, findings: undefined, unknown: undefined });
    } else covered.push(file);
  }

  const anyChanged = covered.some(({ path, stamp }) => stamp !== earlierStamps.get(path));
  for (const file of covered) {
    if (event.kind === 'shell') file.drafts &&= 'run';
    if (file.dependent && anyChanged) file.stale = true;
    if (movement.committed.has(file.path) && baseline.view.has(file.path) && isTest(visit, file.path)) {
      file.pending = true;
      file.committedOver ??= movement.from;
    }
    // Once for each text: a file that is too much for Stop would otherwise slow every one.
    if (event.kind === 'stop' && file.unknown && file.retried !== file.stamp) {
      file.pending = true;
      file.retried = file.stamp;
    }
  }
  return covered;
}

/** Only a test's losses are worth following from file to file on every edit. */
export function isDue(visit: Visit, { path, origin = path, pending, stale }: Tracked): boolean {
  return Boolean(pending || (stale && (visit.event.kind !== 'after-edit' || isTest(visit, origin))));
}
