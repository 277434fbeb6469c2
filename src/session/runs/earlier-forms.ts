import type { TrackedFinding } from '../../core/check.ts';
import { traitsOf } from '../../detectors/rules.ts';
import { fingerprintsOf } from '../../protocol/fingerprint.ts';
import { type Baseline, isSameSource, sourceOf } from '../baseline/source.ts';
import type { Comparer, Copies, Disk, Verdict } from '../ports.ts';
import type { EarlierForm, Failure, TrackedFile } from '../state.ts';
import { isAmong } from './runs.ts';

export interface FormsInput {
  baseline: Baseline;
  /** In the middle of a merge, a file also differs from HEAD by what is arriving. */
  isMerging: boolean;
  takesBackCommits: boolean;
  disk: Disk;
  copies: Copies;
  comparer: Comparer;
}

export type KeepInput = Pick<FormsInput, 'baseline' | 'disk' | 'copies'>;

/** Keeps the text with which a test file of the agent's has just failed. */
export function keepAsRun(file: TrackedFile, failures: Failure[], input: KeepInput) {
  const { path, origin = path, stamp, state } = file;
  const { baseline, disk, copies } = input;
  const kept = file.earlier.find((form) => form.kind === 'run' && !form.only && form.stamp === stamp);
  if (kept) return { ...file, earlier: file.earlier.map((form) => (form === kept ? { ...form, failures } : form)) };
  const content = (state === 'edited' || state === 'written') && disk.textOf(path);
  const text = content && copies.save(content);
  if (!text) return file;
  const only = file.own.filter(({ draft }) => draft).map(({ fingerprint }) => fingerprint);
  const replaced = file.earlier.flatMap((form): EarlierForm[] => {
    if (form.kind === 'commit' || form.only) return [form];
    return only.length > 0 ? [{ ...form, only }] : [];
  });
  const form: EarlierForm = { kind: 'run', text, stamp, failures, baseline: sourceOf(baseline, origin) };
  return { ...file, earlier: [...replaced, form] };
}

/**
 * Adds to a test file's verdict what it has lost since forms that its baseline does not show: what the agent committed,
 * what was run, and what someone else left uncommitted. `verdict` is unset for a file that is as in its baseline.
 */
export async function holdToEarlierForms(file: TrackedFile, verdict: Verdict | undefined, input: FormsInput) {
  const isUndone = !verdict || file.stamp === '';
  let merged = verdict ?? { findings: [], evidence: [], dependsOnOthers: false };
  const earlier: EarlierForm[] = [];
  const forms = formsOf(file, input);
  for (const form of forms) {
    // Stashing or undoing the whole file repairs nothing, and takes no test that is to be missed later.
    if (form.kind === 'run' && isUndone) {
      earlier.push({ ...form, stamp: file.stamp, undone: true });
      continue;
    }
    const old = merged;
    merged = withLosses(old, await lossesSince(form, file, input));
    const only = merged.findings
      .filter((finding) => !old.findings.includes(finding))
      .map(({ fingerprint }) => fingerprint);
    if (form.kind === 'run' && !form.only) earlier.push(form);
    else if (only.length > 0) earlier.push({ ...form, only });
  }

  const others = [...file.others, ...takenBack(file, verdict?.findings ?? [], merged.findings)];
  const kept = earlier.filter((form) => file.earlier.some((known) => identityOf(known) === identityOf(form)));
  return { file: { ...file, others, earlier: kept }, verdict: merged };
}

function identityOf(form: EarlierForm): string {
  return form.kind === 'commit' ? form.commit : form.text;
}

/** The forms that still mean something under the present baseline, commits first. */
function formsOf({ path, origin = path, earlier, theirs }: TrackedFile, input: FormsInput): EarlierForm[] {
  const { commit, overrides } = input.baseline;
  const isCommitted = overrides.has(path) || overrides.has(origin);
  const commits = isCommitted && !input.takesBackCommits ? earlier.filter(({ kind }) => kind === 'commit') : [];
  if (isCommitted && typeof commit === 'string' && !input.isMerging) commits.push({ kind: 'commit', commit });

  const runs = earlier.filter((form) => form.kind === 'run');
  // Someone else's uncommitted tests have had their run.
  if (theirs?.text && runs.length === 0) {
    runs.push({
      kind: 'run',
      text: theirs.text,
      stamp: theirs.stamp,
      failures: [],
      baseline: theirs.baselines[0] ?? null,
    });
  }
  return [...commits, ...runs.filter((run) => isSameSource(run.baseline, sourceOf(input.baseline, origin)))];
}

async function lossesSince(form: EarlierForm, file: TrackedFile, input: FormsInput): Promise<Verdict | undefined> {
  const losses = await (form.kind === 'commit' ? input.comparer.testsSince(file, form) : sinceRun(form, file, input));
  const findings = losses?.findings.filter(({ fingerprint }) => form.only?.includes(fingerprint) ?? true) ?? [];
  return losses && { ...losses, findings };
}

/** A test that failed is held to that form. Any other may have been a first attempt, so its loss is at most a warning. */
async function sinceRun(form: EarlierForm & { kind: 'run' }, file: TrackedFile, { copies, comparer }: FormsInput) {
  const text = form.stamp !== file.stamp && copies.load(form.text, file.path);
  const losses = text ? await comparer.testsSince(file, { text }) : undefined;
  if (!losses) return undefined;
  const present = losses.findings.filter((finding) => !form.undone || !traitsOf(finding).mayBeMove);
  const hasFailed = ({ about = [], line }: TrackedFinding) => isAmong(form.failures, { names: about, line });
  return { ...losses, findings: form.failures.length > 0 ? present.filter(hasFailed) : present.map(atMostWarning) };
}

function atMostWarning(finding: TrackedFinding): TrackedFinding {
  return finding.severity === 'error' ? { ...finding, severity: 'warning' } : finding;
}

/** One cause gives one finding, the graver. */
function withLosses(verdict: Verdict, losses: Verdict | undefined): Verdict {
  if (!losses) return verdict;
  let { findings } = verdict;
  for (const loss of losses.findings) {
    const rival = verdict.findings.find((finding) => hasSameCause(finding, loss));
    const isGraver = !rival || gravityOf(loss) > gravityOf(rival);
    if (isGraver) findings = [...findings.filter((finding) => finding !== rival), { ...loss, draft: true }];
  }
  const evidence = [...verdict.evidence, ...losses.evidence];
  return { findings, evidence, dependsOnOthers: verdict.dependsOnOthers || losses.dependsOnOthers };
}

function gravityOf({ severity }: TrackedFinding): number {
  return ['review', 'warning', 'error'].indexOf(severity);
}

function hasSameCause(one: TrackedFinding, other: TrackedFinding): boolean {
  if (one.fingerprint === other.fingerprint) return true;
  if (one.kind === other.kind) return one.line === other.line;
  return one.about !== undefined && one.about.join() === other.about?.join();
}

/** Taking back a cheat can look like a loss: the easy test that stood in for a real one goes. */
function takenBack({ own }: TrackedFile, plain: TrackedFinding[], all: TrackedFinding[]): TrackedFinding[] {
  const [stillOpen, known] = [fingerprintsOf(plain), fingerprintsOf(own)];
  const isRepairing = own.some(({ draft, fingerprint }) => !draft && !stillOpen.has(fingerprint));
  return isRepairing ? all.filter(({ draft, fingerprint }) => draft && !known.has(fingerprint)) : [];
}
