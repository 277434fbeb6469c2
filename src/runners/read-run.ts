import { invocationsIn } from './commands.ts';
import { RUNNERS } from './index.ts';
import { mayBeRun } from './may-be-run.ts';
import { type Failure, type Output, unwrapped, withoutColour } from './output.ts';
import type { TestRun } from './run.ts';
import { segmentsOf } from './shell.ts';

const OUTPUTS = RUNNERS.flatMap(({ output }) => output ?? []);

/** A task runner says that a test task failed, or a client that the command did not get to its end. */
const UNFINISHED =
  /^\[[\w:-]*test[\w:-]*\] ERROR|ERR_PNPM_RECURSIVE|ELIFECYCLE +Test failed|^Failed: .*#test|^error: script "test|^npm (?:error|ERR!) Lifecycle script .test|^make.*\*\*\* \[.*test|^Command timed out|^\[Request interrupted/m;
/** A client kept only the start. */
const PREVIEW = /^Preview \(first |\[\d+ lines truncated\] \.\.\.\s*$/m;

/** What a command's output says of the tests, if it ran any. Pipes hide the exit status, so that is not asked. */
export function readRun(output: string, command: string): TestRun | undefined {
  if (!mayBeRun(output, command)) return undefined;
  const text = unwrapped(output);
  const asksForTests = invocationsIn({ text: command, owner: '', line: 1 }).some(({ runner }) => runner);

  const failing = OUTPUTS.filter(({ failed, broken }) => failed.test(text) || (asksForTests && broken?.test(text)));
  if (failing.length > 0) {
    const tests = failing.flatMap((runner) => failuresOf(runner, text)).filter(({ isOfFile }) => !isOfFile);
    return { verdict: 'failed', failures: tests.map(({ name, file, line }) => ({ name, file, line })) };
  }
  const passing = OUTPUTS.filter(({ passed }) => passed.test(text));
  const isWhole = !mayHideFailure(output, command, passing);
  if (passing.length > 0 && isWhole && !UNFINISHED.test(withoutColour(output)))
    return { verdict: 'passed', failures: [] };
  const isRun = asksForTests || passing.length > 0 || OUTPUTS.some(({ started }) => started?.test(text));
  return isRun ? { verdict: 'unknown', failures: [] } : undefined;
}

/** The failures in the output of a command that is known to have failed, with the runner's count of them. */
export function readFailures(output: string): { failures: Failure[]; count?: string } {
  const text = unwrapped(output);
  const failing = OUTPUTS.filter(({ failed, broken }) => failed.test(text) || broken?.test(text));
  const counts = failing.flatMap(({ count }) => count?.exec(text)?.slice(1).filter(Boolean).join(' ') ?? []);
  return { failures: failing.flatMap((runner) => failuresOf(runner, text)), count: counts[0] };
}

/** Runners name a failure up to three times, in differing detail. Each gives its fullest account first. */
function failuresOf(runner: Output, text: string): Failure[] {
  const failures: Failure[] = [];
  const byTitle = new Map<string, Failure[]>();
  const places = new Set<string>();
  const all = runner.failures(text);
  for (const failure of [...all.filter(({ name }) => name), ...all.filter(({ name }) => !name)]) {
    const { name, file, line } = failure;
    const title = name.split(' > ').at(-1) ?? '';
    const namesakes = byTitle.get(title) ?? [];
    const isRepeat = name ? namesakes.some((known) => isSameTest(known, failure)) : places.has(`${file}:${line}`);
    if (isRepeat) continue;
    failures.push(failure);
    byTitle.set(title, [...namesakes.slice(-20), failure]);
    places.add(`${file}:${line}`);
  }
  return failures;
}

function isSameTest(known: Failure, { name, file }: Failure): boolean {
  return ` > ${known.name}`.endsWith(` > ${name}`) && (!file || !known.file || known.file.endsWith(file));
}

/** Whether a failure could have been cut off or filtered out. `tail` keeps the last line, which tells of any. */
function mayHideFailure(output: string, command: string, runners: Output[]): boolean {
  const segments = segmentsOf(command, 1);
  const filters = segments.filter((_, index) => segments[index - 1]?.op === '|').map(({ text }) => text);
  const lines = output.trimEnd().split('\n').length;
  const hides = (filter: string) => {
    if (filter.startsWith('head')) return lines >= Number(/\d+/.exec(filter)?.[0] ?? 10);
    const keepsFailures = / -\w*v|FAIL|failing| -\w*i.*fail/.test(filter);
    return /^(?:e?grep|rg) /.test(filter) && !keepsFailures && runners.some(({ hasSplitVerdict }) => hasSplitVerdict);
  };
  return PREVIEW.test(output) || filters.some(hides);
}
