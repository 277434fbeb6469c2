import { levelOf, waiverOf } from '../../contract/policy.ts';
import type { Change, Check, Evidence, FileChange, Finding, Hit } from '../../core/check.ts';
import { messageOf } from '../../core/errors.ts';
import type { FactName } from '../../core/facts/index.ts';
import type { Terms } from '../../core/terms.ts';
import { CHECKS } from '../../detectors/index.ts';
import { fingerprinter } from '../../protocol/fingerprint.ts';
import { safeMessage } from '../../protocol/quote.ts';
import { allow, OutOfTime, today } from '../../workspace/clock.ts';
import type { Meter, Reading } from './reading.ts';

export interface Limits {
  /** For parsing a file and extracting its facts. */
  parseMs: number;
  /** For one check on one file. */
  checkMs: number;
}

export interface Bench {
  terms: Terms;
  checks: readonly Check[];
  limits: Limits;
  meter: Meter;
}

export interface FileVerdict {
  path: string;
  findings: Finding[];
  /** One entry for each check that applied. */
  evidence: Evidence[];
  /** Whether a check looked at the other files of the change. */
  dependsOnOthers: boolean;
}

export function checksInForce(terms: Terms, { review }: { review: boolean }): Check[] {
  const inForce = (check: Check) =>
    levelOf(terms.config, check) !== 'off' && (check.active?.(terms) ?? true) && (review || !check.reviewOnly);
  // Syntax goes first: nothing else can be said about a broken file.
  return CHECKS.filter(inForce).sort((a, b) => Number(b.rule === 'syntax') - Number(a.rule === 'syntax'));
}

/** Runs every check on one file. A check that throws or runs out of time is `unknown`, and affects no other. */
export function judge(reading: Reading, others: () => readonly FileChange[], bench: Bench): FileVerdict {
  const { terms, limits, meter } = bench;
  const { before, after } = reading;
  const verdict: FileVerdict = { path: after.path, findings: [], evidence: [], dependsOnOthers: false };
  const fingerprintOf = fingerprinter(before.path);
  let parseMsLeft = limits.parseMs;
  let broken = false;

  const extract = (needs: readonly FactName[]) => {
    meter.allowance = allow(parseMsLeft);
    try {
      if (!needs.every((fact) => after.facts[fact] !== undefined && before.facts[fact] !== undefined)) return 'absent';
      return needs.length > 0 && !needs.includes('syntaxFaults') && reading.isGarbled() ? 'garbled' : 'ready';
    } finally {
      parseMsLeft = Math.max(0, Math.floor(meter.allowance.leftMs()));
    }
  };

  const run = (check: Check): Omit<Evidence, 'rule'> | undefined => {
    const unreadable = (reason: string) => ({ state: 'unknown', cause: 'input', reason }) as const;
    if (check.needs.length > 0 && reading.refusal) return unreadable(reading.refusal);
    if (check.needs.length > 0 && broken) return unreadable('the file does not parse');
    const facts = extract(check.needs);
    if (facts === 'absent') return undefined;
    if (facts === 'garbled') return unreadable('the change is in syntax that the parser does not know');

    meter.allowance = allow(limits.checkMs);
    const hits = check.find({
      before,
      after,
      terms,
      tick: meter.allowance.tick,
      others() {
        verdict.dependsOnOthers = true;
        return others();
      },
    } as Change<FactName>);
    broken ||= check.rule === 'syntax' && hits.length > 0;
    verdict.findings.push(...hits.map((hit) => toFinding(check, hit)));
    return { state: hits.length > 0 ? 'violated' : 'proven' };
  };

  const toFinding = (check: Check, hit: Hit): Finding => {
    const level = levelOf(terms.config, check);
    const finding = {
      rule: check.rule,
      kind: check.kind,
      severity: level && level !== 'off' ? level : (hit.severity ?? check.severity),
      file: after.path,
      line: hit.line,
      message: safeMessage(hit.message),
      fingerprint: fingerprintOf(check, hit),
    };
    return { ...finding, waived: terms.config.waivers.length > 0 ? waiverOf(terms.config, finding, today()) : null };
  };

  for (const check of bench.checks) {
    const hasRole = !check.roles || check.roles.includes(before.role) || check.roles.includes(after.role);
    if (!hasRole || !check.needs.every(reading.supplies)) continue;
    try {
      const outcome = run(check);
      if (outcome) verdict.evidence.push({ rule: check.rule, ...outcome });
    } catch (error) {
      const cause = error instanceof OutOfTime ? 'time' : 'tool';
      verdict.evidence.push({ rule: check.rule, state: 'unknown', cause, reason: messageOf(error) });
    }
  }
  return verdict;
}
