import { guardOff } from '../contract/checks/index.ts';
import { levelOf } from '../contract/config/waivers.ts';
import { RULES } from '../contract/rules.ts';
import type { Evidence, Finding } from '../core/check.ts';
import { groupBy } from '../core/collections.ts';
import { CONFIG_FILE, type Policy } from '../core/policy.ts';
import { oneLine, plural } from '../core/text.ts';
import { traitsOf } from '../detectors/rules.ts';
import type { FileVerdict } from '../engine/judge.ts';
import { type ReviewItem, splitReview } from './review.ts';

type Verdict = 'pass' | 'warn' | 'block' | 'error';

/** What one rule, or one declared gate, concluded about the whole change. */
export interface GateRow {
  name: string;
  state: Evidence['state'] | 'not_applicable';
  reason: string | null;
  waived: Finding['waived'];
  /** Set on a row of `verify`: the rule whose findings it sums up. */
  rule?: string;
}

export interface Note {
  message: string;
  /** A `warning` keeps the verdict from being `pass`. */
  severity: 'warning' | 'notice';
}

export interface Report {
  schema: 1;
  verdict: Verdict;
  base: string | null;
  findings: Finding[];
  review: ReviewItem[];
  gates: GateRow[];
  unchecked: { file: string; reason: string }[];
  /** Changed source files in languages that Vigía does not read. */
  unread: string[];
  notes: Note[];
}

interface Results {
  base: string | undefined;
  verdicts: readonly Pick<FileVerdict, 'path' | 'findings' | 'evidence'>[];
  policy: Policy;
  /** In place of a row for each rule of `check`. */
  rows?: readonly GateRow[];
  /** The declared gates. */
  gates?: readonly GateRow[];
  unread?: string[];
  notes?: Note[];
}

export function buildReport({ base, verdicts, policy, rows, gates = [], unread = [], notes = [] }: Results): Report {
  const { findings, review } = splitReview(verdicts.flatMap((verdict) => verdict.findings));
  const evidence = verdicts.flatMap(({ path, evidence }) => evidence.map((entry) => ({ ...entry, file: path })));
  const unknown = evidence.filter(({ state }) => state === 'unknown');
  const unchecked = [...groupBy(unknown, ({ file }) => file)].map(([file, entries]) => ({
    file,
    reason: oneLine([...new Set(entries.map(({ reason }) => reason))].join('; ')),
  }));

  const open = findings.filter(({ waived }) => !waived);
  const hasGate = (state: GateRow['state']) => gates.some((gate) => gate.state === state && !gate.waived);
  const blocks = open.some(({ severity }) => severity === 'error') || hasGate('violated');
  const couldNotRun = unknown.some(({ cause }) => cause === 'tool') || hasGate('unknown');
  const warns =
    open.length + unknown.length > 0 ||
    gates.some(({ state }) => state === 'unknown') ||
    notes.some(({ severity }) => severity === 'warning');
  const verdict = blocks ? 'block' : couldNotRun ? 'error' : warns ? 'warn' : 'pass';

  return {
    schema: 1,
    verdict,
    base: base ?? null,
    findings,
    review,
    gates: [...(rows ?? ruleRows(policy, findings, evidence)), ...gates],
    unchecked,
    unread,
    notes,
  };
}

/** The rows of the declared gates. They follow those of the rules, and may have the same names. */
export function declaredGates({ gates }: Report): GateRow[] {
  return gates.slice(gates.findLastIndex(({ rule, name }) => rule !== undefined || name === guardOff.rule) + 1);
}

type FileEvidence = Evidence & { file: string };

function ruleRows({ config }: Policy, findings: Finding[], evidence: FileEvidence[]): GateRow[] {
  const findingsByRule = groupBy(findings, ({ rule }) => rule);
  const evidenceByRule = groupBy(evidence, ({ rule }) => rule);
  const rules = RULES.filter((rule) => !traitsOf(rule).needsRun);
  const rows = [...groupBy(rules, ({ rule }) => rule)].map(([name, checks]) => {
    const idleReason = checks.every((check) => levelOf(config, check) === 'off')
      ? `turned off in ${CONFIG_FILE}`
      : null;
    return ruleRow(name, findingsByRule.get(name) ?? [], evidenceByRule.get(name) ?? [], idleReason);
  });
  return [...rows, ruleRow(guardOff.rule, findingsByRule.get(guardOff.rule) ?? [], [], 'checked in the hook only')];
}

/** `idleReason` is for a rule that looked at nothing. */
function ruleRow(name: string, found: Finding[], evidence: FileEvidence[], idleReason: string | null): GateRow {
  const row = (state: GateRow['state'], reason: string | null = null) => ({ name, state, reason, waived: null });
  if (found.some(({ waived }) => !waived)) return row('violated');
  const unknown = evidence.filter(({ state }) => state === 'unknown');
  if (unknown[0]) {
    const others = new Set(unknown.map(({ file }) => file)).size - 1;
    const rest = others > 0 ? ` (and ${plural(others, 'more file')})` : '';
    return row('unknown', oneLine(`${unknown[0].file}: ${unknown[0].reason}${rest}`));
  }
  if (found[0]) return { ...row('violated'), waived: found[0].waived };
  return evidence.length > 0 ? row('proven') : row('not_applicable', idleReason);
}
