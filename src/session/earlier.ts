import type { TrackedFinding } from '../core/check.ts';
import { type CheckContext, narrowed } from '../engine/context.ts';
import type { FileVerdict } from '../engine/judge.ts';

/** The checks by which tests are compared with the forms that they had earlier in a session. */
export function forTests(bench: CheckContext): CheckContext {
  return narrowed(bench, ({ rule, needs }) => rule === 'weak-test' && needs.includes('tests'));
}

/** Adds such a comparison to a verdict, and returns what was new in it. One cause gives one finding, the graver. */
export function absorb(verdict: FileVerdict, { findings, evidence, dependsOnOthers }: FileVerdict): TrackedFinding[] {
  verdict.evidence.push(...evidence);
  verdict.dependsOnOthers ||= dependsOnOthers;
  const said = [...verdict.findings];
  return findings.flatMap((finding) => {
    const isSame = ({ fingerprint, kind, line, about }: TrackedFinding) =>
      fingerprint === finding.fingerprint ||
      (kind === finding.kind ? line === finding.line : about !== undefined && about.join() === finding.about?.join());
    const rival = said.find(isSame);
    if (rival && (rival.severity === 'error' || finding.severity === 'warning')) return [];
    const draft: TrackedFinding = { ...finding, draft: true };
    verdict.findings = [...verdict.findings.filter((other) => other !== rival), draft];
    return draft;
  });
}
