import { severityOf, waiverOf } from '../contract/config/waivers.ts';
import type { Change, Check, Evidence, FileChange, Hit, TrackedFinding, Version } from '../core/check.ts';
import { messageOf, Undecidable } from '../core/errors.ts';
import type { FactName } from '../core/facts/index.ts';
import type { Config, Policy } from '../core/policy.ts';
import { redact } from '../core/secrets.ts';
import { traitsOf } from '../detectors/rules.ts';
import { holdsTests } from '../languages/roles.ts';
import { fingerprinter } from '../protocol/fingerprint.ts';
import { safeMessage } from '../protocol/quote.ts';
import { today } from '../workspace/clock.ts';
import { OutOfTime } from '../workspace/timer.ts';
import type { CheckContext } from './context.ts';
import type { ParsedChange } from './parsed-change.ts';

export interface FileVerdict {
  path: string;
  findings: TrackedFinding[];
  /** One entry for each check that applied. */
  evidence: Evidence[];
  /** Whether a check looked at the other files of the change. */
  dependsOnOthers: boolean;
}

/** Reads the other files of the change. */
export type LoadOthers = () => Promise<readonly FileChange[]>;

interface Outcome {
  check: Check;
  hits: Hit[];
  /** Missing if the file turned out not to have the facts that the check needs. */
  evidence?: Evidence;
}

/** These are mostly empty, and then the baseline's are never read. */
const SELDOM_COMPARED: readonly FactName[] = ['syntaxFaults', 'stubSigns', 'specialCases', 'handlers'];

/**
 * Judges one file in two phases. The first sees it as if it were alone, which settles most edits. It ends at the first
 * check that wants the other files: they are loaded, and the second phase runs that check and the rest with them.
 */
export async function judge(file: ParsedChange, loadOthers: LoadOthers, context: CheckContext): Promise<FileVerdict> {
  const checks = (await context.checksFor(file)).filter((check) => applies(check, file, context.policy));
  const outcomes: Outcome[] = [];
  const isBroken = () => outcomes.some(({ check, hits }) => hits.length > 0 && traitsOf(check).breaksFile);

  let dependsOnOthers = false;
  // What a check does after it has wanted the others is thrown away, so the session is not asked for that.
  const sessionFor = (path: string) => (dependsOnOthers ? undefined : context.sessionFor?.(path));
  const alone = changeOf(file, { ...context, sessionFor }, () => {
    dependsOnOthers = true;
    return [];
  });
  for (const check of checks) {
    const outcome = await run(check, file, alone, context, isBroken());
    if (dependsOnOthers) break;
    outcomes.push(outcome);
  }

  if (dependsOnOthers) {
    const others = await loadOthers();
    const amongOthers = changeOf(file, context, () => others);
    for (const check of checks.slice(outcomes.length)) {
      outcomes.push(await run(check, file, amongOthers, context, isBroken()));
    }
  }

  const evidence = outcomes.flatMap((outcome) => outcome.evidence ?? []);
  return {
    path: file.after.path,
    findings: findingsOf(outcomes, file, context.policy.config),
    evidence,
    dependsOnOthers: dependsOnOthers || file.usedOtherFiles(),
  };
}

function changeOf({ before, after }: FileChange, context: CheckContext, others: Change['others']): Change {
  const { policy, project, timer } = context;
  return {
    before,
    after,
    others,
    project,
    policy,
    tick: timer.tick,
    get session() {
      return context.sessionFor?.(after.path);
    },
  };
}

function applies({ roles, needs, concerns }: Check, file: ParsedChange, policy: Policy): boolean {
  const hasRole = (version: Version) =>
    !roles || roles.includes(version.role) || (roles.includes('test') && holdsTests(version));
  const isConcerned = (version: Version) => hasRole(version) && (concerns?.(policy, version.path) ?? true);
  return needs.every(file.supplies) && (isConcerned(file.after) || isConcerned(file.before));
}

/** A check that throws or runs out of time is `unknown`, and affects no other. */
async function run(check: Check, file: ParsedChange, change: Change, context: CheckContext, isBroken: boolean) {
  const { rule } = check;
  const { checkMs, parseMs } = context.limits;
  const unknown = (cause: Evidence['cause'], reason: string): Outcome => ({
    check,
    hits: [],
    evidence: { rule, state: 'unknown', cause, reason },
  });
  try {
    const obstacle = obstacleTo(check, file, isBroken);
    if (obstacle) return unknown('input', obstacle);
    if (!hasFacts(change, check)) return { check, hits: [] };
    const hits = await context.timer.spendAsync({ leftMs: check.readsProject ? parseMs : checkMs }, () =>
      check.find(change),
    );
    return { check, hits, evidence: { rule, state: hits.length > 0 ? 'violated' : 'proven' } } satisfies Outcome;
  } catch (error) {
    return unknown(causeOf(error), messageOf(error));
  }
}

function causeOf(error: unknown): Evidence['cause'] {
  if (error instanceof OutOfTime) return 'time';
  return error instanceof Undecidable ? 'input' : 'tool';
}

function obstacleTo(check: Check, file: ParsedChange, isBroken: boolean): string | undefined {
  if (check.needs.length === 0) return undefined;
  if (isBroken) return 'the file does not parse';
  const refusal = file.refusal();
  if (refusal || traitsOf(check).breaksFile || !file.isGarbled()) return refusal;
  return 'the change is in syntax that the parser does not know';
}

function hasFacts(change: Change, { needs }: Check): change is Change<FactName> {
  const { before, after } = change;
  return needs.every((fact) => after.facts[fact] && (SELDOM_COMPARED.includes(fact) || before.facts[fact]));
}

function findingsOf(outcomes: readonly Outcome[], { before, after }: FileChange, config: Config): TrackedFinding[] {
  const fingerprintOf = fingerprinter(before.path);
  return outcomes.flatMap(({ check, hits }) =>
    hits.map((hit) => {
      const finding = {
        rule: check.rule,
        kind: check.kind,
        severity: severityOf(config, check, hit.severity ?? check.severity),
        file: after.path,
        line: hit.line,
        message: safeMessage(hit.message),
        fingerprint: fingerprintOf(check, check.anchorAlone ? { ...hit, message: '' } : hit),
        ...(hit.sides && { sides: { before: redact(hit.sides.before), after: redact(hit.sides.after) } }),
      };
      const waived = config.waivers.length > 0 ? waiverOf(config, finding, today()) : null;
      return { ...finding, waived, about: hit.about, tell: hit.tell, holders: hit.holders };
    }),
  );
}
