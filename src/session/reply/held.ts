import type { HookEvent } from '../../core/event.ts';
import type { OpenFinding } from '../../protocol/delta.ts';
import { fingerprintsOf } from '../../protocol/fingerprint.ts';
import { openFindings, type Session } from '../state.ts';

// Most broken references and copies are half of a change, and gone by the next edit. They wait for a moment at which
// the agent seems to be done with them.

export interface Moment {
  event: HookEvent;
  isGreen: boolean;
  hasCommitted: boolean;
  /** The files that the agent has just changed. */
  touched: readonly string[];
}

function isReleasedAt({ tell, file, holders = [] }: OpenFinding, moment: Moment): boolean {
  const { event, isGreen, hasCommitted, touched } = moment;
  if (!tell) return false;
  if (isGreen || tell === 'green-run') return isGreen;
  if (hasCommitted || tell === 'lasted') return hasCommitted;
  const isEdit = event.kind === 'after-edit' && touched.length > 0;
  const hasMovedOn = isEdit && !touched.some((path) => path === file || holders.includes(path));
  return hasMovedOn || event.kind === 'stop' || event.kind === 'handback';
}

/** Whether the disk needs another look before a finding is told, or because what it rests on has changed. */
export function needsAnotherLook(finding: OpenFinding, { released }: Session, moment: Moment): boolean {
  if (!finding.tell) return false;
  if (moment.event.kind === 'stop' || finding.holders?.some((path) => moment.touched.includes(path))) return true;
  return !released.includes(finding.fingerprint) && isReleasedAt(finding, moment);
}

/** Releases the findings whose moment has come. One that still waits for a green run at Stop is left for review. */
export function withReleased(session: Session, moment: Moment): Session {
  // A finding that could not be looked at again may have been mended.
  const confirmed = session.files.filter(({ due, unknown }) => due === 'no' && !unknown);
  const held = confirmed.flatMap(({ own }) => own).filter(({ tell }) => tell);
  const isOpen = fingerprintsOf(openFindings(session));
  const [released, forReview] = [new Set(session.released), new Set(session.forReview)];
  for (const finding of held) {
    const { fingerprint, tell } = finding;
    if (released.has(fingerprint) || forReview.has(fingerprint)) continue;
    if (isReleasedAt(finding, moment)) released.add(fingerprint);
    else if (moment.event.kind === 'stop' && tell === 'green-run') forReview.add(fingerprint);
  }
  const stillOpen = (names: Set<string>) => [...names].filter((name) => isOpen.has(name));
  return { ...session, released: stillOpen(released), forReview: stillOpen(forReview) };
}

/** The open findings that the model may hear of. */
export function audibleFindings(session: Session): OpenFinding[] {
  const released = new Set(session.released);
  return openFindings(session).filter(
    ({ severity, tell, fingerprint }) => severity !== 'review' && (!tell || released.has(fingerprint)),
  );
}
