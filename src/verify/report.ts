import { testFailed, uncovered, unproven } from '../contract/checks/evidence.ts';
import { reasonFor } from '../contract/config/trailers.ts';
import { levelOf, severityOf, waiverOf } from '../contract/config/waivers.ts';
import type { Finding } from '../core/check.ts';
import { memoized } from '../core/lazy.ts';
import { CONFIG_FILE } from '../core/policy.ts';
import { oneLine } from '../core/text.ts';
import { fingerprinter } from '../protocol/fingerprint.ts';
import { inert } from '../protocol/quote.ts';
import { buildReport, type GateRow, type Note, type Report } from '../report/build.ts';
import { today } from '../workspace/clock.ts';
import type { Conclusion, Remark } from './conclusion.ts';
import type { VerifyContext } from './context.ts';

/** The rows of the report, and the rule that each stands for. */
export const ROWS = { tests: testFailed, coverage: uncovered, proof: unproven };
type Conclusions = Partial<Record<keyof typeof ROWS, Conclusion>>;

/** Gives remarks the levels and waivers of the configuration. */
export function findingMaker({ policy: { config } }: VerifyContext, trailers: readonly string[]) {
  const fingerprinterOf = memoized(fingerprinter);
  return ({ rule: check, file, line, anchor, message }: Remark): Finding | [] => {
    if (levelOf(config, check) === 'off') return [];
    const { rule, kind } = check;
    // A failure is the same one, whatever values it shows this time.
    const fingerprint = fingerprinterOf(file)(check, { line, anchor, message: '' });
    const severity = severityOf(config, check, check.severity);
    const finding = { rule, kind, severity, file, line, message: inert(message), fingerprint, waived: null };
    const reason = trailers.map((trailer) => reasonFor(trailer, finding)).find(Boolean);
    return { ...finding, waived: waiverOf(config, finding, today()) ?? (reason ? { reason, expires: null } : null) };
  };
}

interface Parts {
  base: string | undefined;
  findings: Finding[];
  gates: readonly GateRow[];
  notes: Note[];
}

export function reportOf(
  { policy }: VerifyContext,
  conclusions: Conclusions,
  { base, findings, gates, notes }: Parts,
): Report {
  const entries = Object.entries(conclusions).map(([name, conclusion]) => ({
    name,
    rule: ROWS[name as keyof typeof ROWS].rule,
    ...conclusion,
  }));
  const rows = entries.map(({ name, rule, gaps, summary, idleReason, postponed }): GateRow => {
    const found = findings.filter((finding) => finding.rule === rule && finding.severity !== 'review');
    const row = { name, rule, reason: summary ?? null, waived: null };
    if (found.some(({ waived }) => !waived)) return { ...row, state: 'violated' };
    const obstacle = gaps[0]?.reason ?? postponed;
    if (obstacle) return { ...row, state: 'unknown', reason: oneLine(obstacle) };
    if (found[0]) return { ...row, state: 'violated', waived: found[0].waived };
    const isLowered = entries.some(
      (each) => each.rule === rule && each.remarks.some((remark) => remark.rule.severity !== 'review'),
    );
    if (isLowered) return { ...row, state: 'not_applicable', reason: `${summary}, which ${CONFIG_FILE} lets pass` };
    return summary ? { ...row, state: 'proven' } : { ...row, state: 'not_applicable', reason: idleReason ?? null };
  });
  const gaps = entries.flatMap(({ rule, gaps }) =>
    gaps.map(({ file, reason, cause }) => ({
      path: file,
      findings: [],
      evidence: [{ rule, state: 'unknown', reason, cause } as const],
    })),
  );
  // A declared gate is often called `tests`.
  const declared = gates.map((gate) => (gate.name in ROWS ? { ...gate, name: `gate/${gate.name}` } : gate));
  return buildReport({
    base,
    policy,
    verdicts: [{ path: '', findings, evidence: [] }, ...gaps],
    rows,
    gates: declared,
    notes,
  });
}
