import type { TrackedFinding } from '../core/check.ts';
import { groupBy } from '../core/collections.ts';
import { hash } from '../core/text.ts';

/** Notes the code above and below each finding. */
export function addWindows(findings: readonly TrackedFinding[], text: string): void {
  const lines = findings.length > 0 ? text.split('\n') : [];
  const isCode = (line: string) => line.trim() !== '';
  for (const finding of findings) {
    const around = [lines.slice(0, finding.line - 1).findLast(isCode), lines.slice(finding.line).find(isCode)];
    finding.window = around.map((line) => hash(line?.trim() ?? '').slice(0, 6));
  }
}

/**
 * Identical findings are numbered from the top of the file, so a new one above an old one would take its name.
 * This gives each earlier name back to the finding that has most of the same code around it.
 */
export function keepNames(findings: readonly TrackedFinding[], earlier: readonly TrackedFinding[]): void {
  const keyOf = ({ kind, message }: TrackedFinding) => `${kind} ${message}`;
  const earlierTwins = groupBy(earlier, keyOf);
  for (const [key, twins] of groupBy(findings, keyOf)) {
    const olds = earlierTwins.get(key) ?? [];
    if (olds.length + twins.length <= 2 || olds.length * twins.length > 10_000) continue;
    const names = new Map<TrackedFinding, string>();
    const taken = new Set<string>();
    for (const wanted of [2, 1]) {
      for (const old of olds) {
        const likeness = ({ window }: TrackedFinding) =>
          window?.filter((line, side) => line === old.window?.[side]).length;
        const twin = twins.find((candidate) => !names.has(candidate) && likeness(candidate) === wanted);
        if (!twin || taken.has(old.fingerprint)) continue;
        names.set(twin, old.fingerprint);
        taken.add(old.fingerprint);
      }
    }
    const free = twins.map(({ fingerprint }) => fingerprint).filter((name) => !taken.has(name));
    for (const twin of twins) twin.fingerprint = names.get(twin) ?? free.shift() ?? twin.fingerprint;
  }
}
