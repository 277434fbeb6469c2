import { runGates } from '../contract/audit/gates.ts';
import { isIgnored, levelOf } from '../contract/config/waivers.ts';
import type { Finding } from '../core/check.ts';
import { CONFIG_FILE } from '../core/policy.ts';
import { isMarkedGenerated, isVendored } from '../core/roles.ts';
import { oneLine, plural } from '../core/text.ts';
import type { Comparison } from '../engine/whole-change.ts';
import { fileTypeOf } from '../languages/index.ts';
import type { GateRow, Note, Report } from '../report/build.ts';
import type { Verification } from '../workspace/evidence.ts';
import { keyOfSnapshot, pathsThatDiffer, takeSnapshot } from '../workspace/snapshot.ts';
import { type Conclusion, idle } from './conclusion.ts';
import type { ChangedFile, VerifyContext } from './context.ts';
import { coverageConclusion, measuredFiles } from './coverage.ts';
import type { Proof } from './prove.ts';
import { findingMaker, ROWS, reportOf } from './report.ts';
import { runOrRecall } from './run-tests.ts';
import { TEST_RUNNERS } from './runners/index.ts';
import { isCode, type Selection, select } from './select.ts';
import { suitesOf } from './suites.ts';
import { type SuiteRun, testsConclusion } from './tests.ts';

const MAX_FAILURES = 200;

export interface Verified {
  report: Report;
  verification: Verification;
  /** Every runner ran to its end, and no file changed meanwhile. */
  isWorthKeeping: boolean;
  /** Whether a finding may be about files that have changed since the tests began. */
  isStale(finding: Finding): boolean;
}

interface Subject {
  base: string | undefined;
  change: Comparison;
  trailers?: readonly string[];
  notes?: readonly Note[];
}

export async function verify(context: VerifyContext, subject: Subject): Promise<Verified> {
  const { repo, policy, options, snapshot } = context;
  const at = Date.now();
  const toFindings = findingMaker(context, subject.trailers ?? []);
  const { selection, runs, conclusions } = await conclude(context);
  const gates = options.full ? await runGates(repo, policy.config, subject.change) : [];

  const moved = pathsThatDiffer(snapshot, await takeSnapshot(repo));
  const steps = options.full ? await unverifiedSteps(context, runs, gates) : [];
  const notes = [...(subject.notes ?? []), ...noticesOf(selection, moved), ...steps];
  const failures = conclusions.tests.remarks.flatMap(toFindings);
  const hasObstacle = runs.some(({ obstacle }) => obstacle);
  const isRed = hasObstacle || failures.some(({ waived, severity }) => !waived && severity === 'error');
  const coverage = isRed ? postponed(conclusions.coverage) : conclusions.coverage;
  const findings = [...failures, ...[...coverage.remarks, ...(conclusions.proof?.remarks ?? [])].flatMap(toFindings)];
  const report = reportOf(context, { ...conclusions, coverage }, { base: subject.base, findings, gates, notes });

  const heldStill = moved.length === 0;
  if (heldStill) for (const keep of context.toKeep) keep();
  const isCutShort =
    hasObstacle ||
    conclusions.proof?.gaps.some(({ cause }) => cause === 'tool') ||
    gates.some(({ state }) => state === 'unknown');
  return {
    report,
    verification: {
      at,
      tree: heldStill ? keyOfSnapshot(snapshot) : '',
      states: Object.fromEntries(report.gates.filter(({ rule }) => rule).map(({ name, state }) => [name, state])),
      findings,
      ...redAndGreen(context, runs, conclusions.proof),
    },
    isWorthKeeping: heldStill && !isCutShort,
    isStale({ file }) {
      const reached = selection.imports.reachedFrom([file]);
      return moved.some((path) => reached.has(path));
    },
  };
}

/** Runs the suites one after the other, since each uses all the processors. */
async function conclude(context: VerifyContext) {
  const isMeasured = levelOf(context.policy.config, ROWS.coverage) !== 'off';
  const code = context.changed.filter((file) => isProductionCode(file, context));
  const measured = isMeasured ? measuredFiles(code) : [];
  const suites = suitesOf(context);
  const selection = await select(context, suites);

  const runs: SuiteRun[] = [];
  for (const choice of selection.choices) {
    const paths = measured.map(({ path }) => path).filter((path) => choice.suite.runner.code.test(path));
    runs.push({ ...choice, ...(await runOrRecall(context, { ...choice, measured: paths }, selection)) });
  }
  const outcomes = runs.flatMap((run) => run.outcomes);
  const prove = async () => (await import('./prove.ts')).proofConclusion({ context, selection, suites, outcomes });
  const conclusions = {
    tests: testsConclusion(runs, [...code, ...context.changed.filter(isTestWithoutRunner)]),
    coverage: isMeasured ? coverageConclusion(measured, runs) : idle(`turned off in ${CONFIG_FILE}`),
    ...(context.options.prove && { proof: await prove() }),
  };
  return { selection, runs, conclusions };
}

function redAndGreen({ policy, snapshot }: VerifyContext, runs: readonly SuiteRun[], proof: Proof | undefined) {
  const outcomes = runs.flatMap((run) => run.outcomes);
  const failed = outcomes.filter(({ state }) => state === 'failed');
  const has = (path: string, wanted: string) => outcomes.some(({ file, state }) => file === path && state === wanted);
  const anchorsThat = (holds: (path: string) => unknown) =>
    Object.fromEntries(policy.task?.anchors.filter(holds).map((path) => [path, snapshot.get(path) ?? '']) ?? []);
  return {
    failures: failed.slice(0, MAX_FAILURES).map(({ name, file, line }) => ({ name, file, line })),
    anchors: {
      red: anchorsThat((path) => has(path, 'failed') || proof?.redBefore?.includes(path)),
      green: anchorsThat((path) => has(path, 'passed') && !has(path, 'failed')),
    },
  };
}

/** Also in a language that no runner here can run, so that it is not passed over in silence. */
function isProductionCode({ path, role, after }: ChangedFile, { policy }: VerifyContext): boolean {
  const isSource =
    isCode(path) ||
    fileTypeOf(path)?.family === 'unread' ||
    (!fileTypeOf(path)?.manifest && TEST_RUNNERS.some(({ code }) => code.test(path)));
  const isGenerated = /\.d\.[cm]?ts$/.test(path) || (typeof after === 'string' && isMarkedGenerated(path, after));
  return (
    isSource &&
    role === 'source' &&
    !isGenerated &&
    !isVendored(path) &&
    !isIgnored(policy.config, path) &&
    !/\.config\.\w+$/.test(path)
  );
}

function isTestWithoutRunner({ path, role }: ChangedFile): boolean {
  return role === 'test' && isCode(path) && !TEST_RUNNERS.some(({ code }) => code.test(path));
}

/** A test that fails stops short of lines that it would run. */
function postponed(conclusion: Conclusion): Conclusion {
  const isClean = conclusion.remarks.length + conclusion.gaps.length === 0;
  return isClean ? conclusion : { remarks: [], gaps: [], postponed: 'it is judged once the tests pass' };
}

function noticesOf({ leftOut }: Selection, moved: readonly string[]): Note[] {
  const messages = [
    leftOut.length > 0 ? `${plural(leftOut.length, 'end-to-end test file')} left for --full` : [],
    moved.length > 0
      ? `${plural(moved.length, 'file')} changed while the tests ran, so nothing is kept: ${moved[0]}`
      : [],
  ];
  return messages.flat().map((message) => ({ severity: 'notice', message: oneLine(message) }));
}

async function unverifiedSteps(
  context: VerifyContext,
  runs: readonly SuiteRun[],
  gates: readonly GateRow[],
): Promise<Note[]> {
  const ran = new Set(gates.filter(({ state }) => state === 'proven' || state === 'violated').map(({ name }) => name));
  const blocked = runs.filter(({ obstacle }) => obstacle).map(({ suite }) => suite.runner.known);
  const done = {
    gates: context.policy.config.gates.filter(({ name }) => ran.has(name)).map(({ run }) => run),
    runners: runs.map(({ suite }) => suite.runner.known).filter((runner) => !blocked.includes(runner)),
  };
  const steps = (await import('./ci-steps.ts')).stepsWithoutEvidence(context, done);
  return steps.map((step) => ({ severity: 'notice', message: `no evidence for CI's step ${step}` }));
}
