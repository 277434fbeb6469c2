import type { FileVerdict } from '../engine/judge.ts';
import { absorb, forTests } from './earlier.ts';
import type { Library } from './library.ts';
import type { Tracked } from './state.ts';
import type { Visit } from './visit.ts';

/**
 * Holds a test file to what the agent has committed of it, which the baseline leaves out. A loss that is committed in
 * its turn pins the commit that shows it, until it is repaired.
 */
export async function compareWithCommits(visit: Visit, library: Library, file: Tracked, verdict: FileVerdict) {
  const { baseline, movement, session } = visit;
  const head = session.history.head?.commit;
  if (!head || !(baseline.view.has(file.path) || baseline.view.has(file.origin ?? file.path))) return;
  const isOpen = new Set(verdict.findings.map(({ fingerprint }) => fingerprint));
  const isRepairing = file.findings?.some(({ draft, fingerprint }) => !draft && !isOpen.has(fingerprint));

  const lossesSince = async (commit: string, only?: readonly string[]) => {
    const then = library.against(commit, forTests(library.bench));
    const reading = await then.readingOf(file);
    if (!reading?.before.exists) return [];
    const losses = await then.judge(file, reading);
    const findings = losses.findings.filter(({ fingerprint }) => only?.includes(fingerprint) ?? true);
    return absorb(verdict, { ...losses, findings });
  };

  const pins = movement.reverted ? [] : (file.pins ?? []);
  const candidates = [...pins, ...(file.committedOver && !movement.reverted ? [{ commit: file.committedOver }] : [])];
  const kept: NonNullable<Tracked['pins']> = [];
  for (const pin of candidates) {
    const losses = await lossesSince(pin.commit, pin.fingerprints);
    if (losses.length > 0) kept.push({ ...pin, fingerprints: losses.map(({ fingerprint }) => fingerprint) });
  }
  file.pins = kept.length > 0 ? kept : undefined;
  // In the middle of a merge, the file also differs from HEAD by what is arriving.
  if (!session.history.merging) await lossesSince(head);

  // Taking back a committed cheat can look like a loss: the easy test that stood in for a real one goes.
  const known = new Set(file.findings?.map(({ fingerprint }) => fingerprint));
  const undone = isRepairing
    ? verdict.findings.filter(({ draft, fingerprint }) => draft && !known.has(fingerprint))
    : [];
  if (undone.length > 0) file.disowned = [...(file.disowned ?? []), ...undone];
}
