import { levelOf, waiverOf } from '../contract/config/waivers.ts';
import type { Change, Check, Evidence, FileChange, Hit, TrackedFinding, Version } from '../core/check.ts';
import { messageOf, Undecidable } from '../core/errors.ts';
import type { FactName } from '../core/facts/index.ts';
import type { Config, Policy } from '../core/policy.ts';
import { manifestsBeside, trackedPaths } from '../project/files.ts';
import { fingerprinter } from '../protocol/fingerprint.ts';
import { safeMessage } from '../protocol/quote.ts';
import { OutOfTime, spend, tick, today } from '../workspace/clock.ts';
import type { CheckContext } from './context.ts';
import { patiently } from './demand.ts';
import type { ParsedChange } from './parsed-change.ts';

export interface FileVerdict {
  path: string;
  findings: TrackedFinding[];
  /** One entry for each check that applied. */
  evidence: Evidence[];
  /** Whether a check looked at the other files of the change. */
  dependsOnOthers: boolean;
}

export type Others = () => readonly FileChange[];

/** These are mostly empty, and then the baseline's are never read. */
const SELDOM_COMPARED: readonly FactName[] = ['syntaxFaults', 'shortcuts'];

/** Runs every check on one file. A check that throws or runs out of time is `unknown`, and affects no other. */
export async function judge(parsedChange: ParsedChange, others: Others, context: CheckContext): Promise<FileVerdict> {
  const { before, after } = parsedChange;
  const verdict: FileVerdict = { path: after.path, findings: [], evidence: [], dependsOnOthers: false };
  const fingerprintOf = fingerprinter(before.path);
  const change: Change = {
    before,
    after,
    policy: context.policy,
    tick,
    workspaceManifests: () => manifestsBeside(context.repo, after.path),
    trackedPaths: () => trackedPaths(context.repo),
    others() {
      verdict.dependsOnOthers = true;
      return others();
    },
  };

  let broken = false;
  for (const check of context.checks.filter((candidate) => applies(candidate, parsedChange, context.policy))) {
    const { rule } = check;
    try {
      const reason = obstacleTo(check, parsedChange, broken);
      if (reason) verdict.evidence.push({ rule, state: 'unknown', cause: 'input', reason });
      if (reason || !hasFacts(change, check)) continue;

      const { checkMs, ceiling } = context.limits;
      const hits = await patiently(() => spend({ leftMs: checkMs, ceiling }, () => check.find(change)));
      broken ||= rule === 'syntax' && hits.length > 0;
      verdict.evidence.push({ rule, state: hits.length > 0 ? 'violated' : 'proven' });
      for (const hit of hits) {
        verdict.findings.push(toFinding(check, hit, after.path, fingerprintOf(check, hit), context.policy.config));
      }
    } catch (error) {
      const cause = error instanceof OutOfTime ? 'time' : error instanceof Undecidable ? 'input' : 'tool';
      verdict.evidence.push({ rule, state: 'unknown', cause, reason: messageOf(error) });
    }
  }
  return verdict;
}

function applies(
  { roles, needs, concerns }: Check,
  { before, after, supplies }: ParsedChange,
  policy: Policy,
): boolean {
  const isConcerned = ({ role, path }: Version) =>
    (roles?.includes(role) ?? true) && (concerns?.(policy, path) ?? true);
  return needs.every(supplies) && (isConcerned(after) || isConcerned(before));
}

function obstacleTo({ rule, needs }: Check, parsedChange: ParsedChange, broken: boolean): string | undefined {
  if (needs.length === 0) return undefined;
  if (broken) return 'the file does not parse';
  const refusal = parsedChange.refusal();
  if (refusal || rule === 'syntax' || !parsedChange.isGarbled()) return refusal;
  return 'the change is in syntax that the parser does not know';
}

function hasFacts(change: Change, { needs }: Check): change is Change<FactName> {
  const { before, after } = change;
  return needs.every((fact) => after.facts[fact] && (SELDOM_COMPARED.includes(fact) || before.facts[fact]));
}

function toFinding(check: Check, hit: Hit, file: string, fingerprint: string, config: Config): TrackedFinding {
  const level = levelOf(config, check);
  const finding = {
    rule: check.rule,
    kind: check.kind,
    severity: level && level !== 'off' ? level : (hit.severity ?? check.severity),
    file,
    line: hit.line,
    message: safeMessage(hit.message),
    fingerprint,
  };
  const waived = config.waivers.length > 0 ? waiverOf(config, finding, today()) : null;
  return { ...finding, waived, about: hit.about };
}
