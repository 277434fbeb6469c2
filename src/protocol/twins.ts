import type { TrackedFinding } from '../core/check.ts';
import { groupBy } from '../core/collections.ts';
import { hash } from '../core/text.ts';

/** Telling more twins apart than this would take longer than it is worth. */
const MAX_PAIRS = 10_000;

/** Notes the code above and below each finding. */
export function withWindows(findings: readonly TrackedFinding[], text: string): TrackedFinding[] {
  const lines = findings.length > 0 ? text.split('\n') : [];
  const nearestCode = (from: number, step: number) => {
    let at = from;
    while (lines[at]?.trim() === '') at += step;
    return hash(lines[at]?.trim() ?? '').slice(0, 6);
  };
  return findings.map((each) => ({ ...each, window: [nearestCode(each.line - 2, -1), nearestCode(each.line, 1)] }));
}

/**
 * Identical findings are numbered from the top of the file, so a new one above an old one would take its name.
 * This gives each earlier name back to the finding that has most of the same code around it.
 */
export function withEarlierNames(findings: readonly TrackedFinding[], earlier: readonly TrackedFinding[]) {
  const keyOf = ({ kind, message }: TrackedFinding) => `${kind} ${message}`;
  const earlierTwins = groupBy(earlier, keyOf);
  const groups = [...groupBy(findings, keyOf)];
  const names = new Map(groups.flatMap(([key, twins]) => namesFor(twins, earlierTwins.get(key) ?? [])));
  return findings.map((finding) => ({ ...finding, fingerprint: names.get(finding) ?? finding.fingerprint }));
}

function namesFor(twins: TrackedFinding[], olds: TrackedFinding[]): [TrackedFinding, string | undefined][] {
  if (olds.length + twins.length <= 2 || olds.length * twins.length > MAX_PAIRS) return [];
  const names = new Map<TrackedFinding, string>();
  const taken = new Set<string>();
  for (const sameSides of [2, 1]) {
    for (const old of olds) {
      const likeness = ({ window }: TrackedFinding) =>
        window?.filter((line, side) => line === old.window?.[side]).length;
      const twin = twins.find((candidate) => !names.has(candidate) && likeness(candidate) === sameSides);
      if (!twin || taken.has(old.fingerprint)) continue;
      names.set(twin, old.fingerprint);
      taken.add(old.fingerprint);
    }
  }
  const free = twins.map(({ fingerprint }) => fingerprint).filter((name) => !taken.has(name));
  return twins.map((twin) => [twin, names.get(twin) ?? free.shift()]);
}
