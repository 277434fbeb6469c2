import { testFailed } from '../contract/checks/evidence.ts';
import { groupBy } from '../core/collections.ts';
import { clip, plural } from '../core/text.ts';
import type { Outcome } from './cases.ts';
import { type Conclusion, type Gap, idle, type Remark, undecided } from './conclusion.ts';
import type { ChangedFile } from './context.ts';
import type { Ran } from './run-tests.ts';
import type { Choice } from './select.ts';

const MAX_NAME = 100;
const NO_TESTS = 'no tests were found that Vigía can run for it';

export type SuiteRun = Choice & Ran;

/** `code` is what has changed that some test should speak for. */
export function testsConclusion(runs: readonly SuiteRun[], code: readonly ChangedFile[]): Conclusion {
  const outcomes = runs.flatMap((run) => run.outcomes).filter(({ state }) => state !== 'skipped');
  const gaps = runs.flatMap(({ obstacle, tests: [file = ''] }): Gap | [] =>
    obstacle ? { file, reason: obstacle, cause: 'tool' } : [],
  );
  if (outcomes.length + gaps.length === 0) {
    const [skipped] = runs.flatMap(({ tests }) => tests);
    if (skipped) return undecided(skipped, 'no test ran: all that the change reaches are skipped or excluded', 'input');
    return code[0] ? undecided(code[0].path, NO_TESTS) : idle('the change reaches no test');
  }
  const untested = code.find(
    ({ path, after }) => after !== null && !runs.some(({ suite }) => suite.runner.code.test(path)),
  );
  if (untested) gaps.push({ file: untested.path, reason: NO_TESTS, cause: 'input' });
  const failed = outcomes.filter(({ state }) => state === 'failed');
  const files = new Set(outcomes.map(({ file }) => file)).size;
  const count = `${outcomes.length - failed.length} of ${plural(outcomes.length, 'test')} passed, in ${plural(files, 'file')}`;
  // A test that is run in several projects fails in each.
  const distinct = [...groupBy(failed, ({ file, name, cause }) => [file, name, cause].join('\0')).values()];
  return {
    remarks: distinct.flatMap((same) => same.slice(0, 1).map(remarkOn)),
    gaps,
    summary: outcomes.length > 0 ? count : undefined,
  };
}

function remarkOn({ file, line, name, cause }: Outcome): Remark {
  return {
    rule: testFailed,
    file,
    line,
    anchor: name,
    message: `${clip(name, MAX_NAME) || 'outside any test'}: ${cause}`,
  };
}
