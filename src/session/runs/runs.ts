import type { HookEvent } from '../../core/event.ts';
import { baseName } from '../../core/text.ts';
import type { TestRun } from '../../runners/run.ts';
import type { Failure, Runs } from '../state.ts';

/** More failures than this have one cause, and it is no single test's. */
const MAX_FAILURES = 200;

export interface RunsInput {
  event: HookEvent;
  /** Whether the agent changed production code, or a test, in this event. */
  changedCode: boolean;
  changedTests: boolean;
  run?: TestRun;
}

/** What a command changes comes before the tests that it runs. */
export function runsAfter(runs: Runs, { event, changedCode, changedTests, run }: RunsInput): Runs {
  if (event.kind === 'prompt' && !event.injected) return { ...runs, thisTurn: 'nothing' };
  if (run) {
    const last = { verdict: run.verdict, failures: run.failures.slice(0, MAX_FAILURES), isCodeAsRun: true };
    return { last, thisTurn: 'ran' };
  }
  const last = changedCode && runs.last ? { ...runs.last, isCodeAsRun: false } : runs.last;
  if (mayHaveRunUnseen(event)) return { last, thisTurn: 'ran' };
  const hasChanged = runs.thisTurn === 'nothing' && (changedCode || changedTests);
  return { last, thisTurn: hasChanged ? 'changed' : runs.thisTurn };
}

/** Without its output, nothing shows that a command was no test run. */
export function mayHaveRunUnseen(event: HookEvent): boolean {
  return event.kind === 'shell' && (event.output === undefined || event.background === true);
}

/** The tests of a file that the last run shows failing, if no code was edited since. */
export function justFailedIn({ last }: Runs, path: string): Failure[] {
  return last?.isCodeAsRun ? failuresIn(last.failures, path) : [];
}

/** Runners give a file's whole path, its path from some folder, or only its name. One that gives none may mean any. */
export function failuresIn(failures: readonly Failure[], path: string): Failure[] {
  return failures.filter(({ file }) => !file || baseName(file.replaceAll('\\', '/')) === baseName(path));
}

/** A test is known by its title, or by its lines where the output was cut. */
export function isAmong(
  failures: readonly Failure[],
  test: { names: readonly string[]; line: number; endLine?: number },
) {
  const title = comparable(test.names.at(-1) ?? '');
  return failures.some(({ name, line = 0 }) => {
    if (!name) return line >= test.line && line <= (test.endLine ?? test.line);
    return (
      name.split(' > ').some((part) => isTitled(comparable(part), title)) || comparable(name).endsWith(` ${title}`)
    );
  });
}

/** The title of a table's test has placeholders, which the runner fills in. */
function isTitled(printed: string, title: string): boolean {
  const fixedParts = title.split(/%[a-z#]|\$\{[^}]*\}|\$\w+/);
  if (fixedParts.length === 1) return printed === title;
  return fixedParts.join('').trim() !== '' && fixedParts.every((part) => printed.includes(part));
}

/** Go prints a subtest's spaces as underscores. */
function comparable(title: string): string {
  return title.replaceAll('_', ' ');
}
