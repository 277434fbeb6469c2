import type { Finding } from '../../core/check.ts';
import type { HookEvent } from '../../core/event.ts';
import { traitsOf } from '../../detectors/rules.ts';
import type { TestRun } from '../../runners/run.ts';
import type { Runs, Session, TrackedFile, TrackedFiles } from '../state.ts';
import { type KeepInput, keepAsRun } from './earlier-forms.ts';
import { failuresIn, justFailedIn, mayHaveRunUnseen, runsAfter } from './runs.ts';

export interface RunInput extends KeepInput {
  event: HookEvent;
  run?: TestRun;
  /** The files that the agent has just changed. */
  touched: readonly string[];
  isTest(path: string): boolean;
  isCode(path: string): boolean;
}

/**
 * Notes on each test file that the agent has just changed which of its tests had just failed. The note stays for as long
 * as the file has a finding about tests, so that the next green run does not excuse what made it green.
 */
export function withJustFailed(known: TrackedFiles, runs: Runs, { touched, isTest, isCode }: RunInput): TrackedFiles {
  const files = new Map(known);
  const changedCode = touched.some(isCode);
  for (const file of touched.filter(isTest).flatMap((path) => known.get(path) ?? [])) {
    const standing = hasWeakenedTests(file) ? (file.justFailed ?? []) : [];
    const failures = [...standing, ...(changedCode ? [] : justFailedIn(runs, file.path))];
    const distinct = new Map(failures.map((failure) => [failure.name || failure.line, failure]));
    files.set(file.path, { ...file, justFailed: distinct.size > 0 ? [...distinct.values()] : undefined });
  }
  return files;
}

function hasWeakenedTests({ own }: TrackedFile): boolean {
  return own.some((finding) => finding.severity !== 'review' && traitsOf(finding).aboutTests);
}

/** Takes in an event's test run, and keeps the test files in the form in which they failed. */
export function afterRun(session: Session, noted: readonly Finding[], input: RunInput): Session {
  const { event, run, touched, isTest, isCode } = input;
  const runs = runsAfter(session.runs, {
    event,
    run,
    changedCode: touched.some(isCode),
    changedTests: touched.some(isTest),
  });
  const mayHaveFailed = run ? run.verdict === 'failed' : mayHaveRunUnseen(event);
  const all = run?.failures ?? [];
  const files = session.files.map((file) => {
    if (!mayHaveFailed || !isTest(file.path)) return file;
    const failures = failuresIn(all, file.path);
    return all.length === 0 || failures.length > 0 ? keepAsRun(file, failures, input) : file;
  });
  const isNew = ({ fingerprint }: Finding) => !session.noted.some((known) => known.fingerprint === fingerprint);
  return { ...session, runs, files, noted: [...session.noted, ...noted.filter(isNew)] };
}
