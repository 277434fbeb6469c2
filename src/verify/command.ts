import { type Command, choice, parse } from '../cli/command.ts';
import { paint, print } from '../cli/terminal.ts';
import { UserError } from '../core/errors.ts';
import { oneLine, plural } from '../core/text.ts';
import { EXIT_CODES, FORMATS, printReport, type Report, verdictLine } from '../report/index.ts';
import { currentRepo } from '../workspace/repo.ts';
import { verifyOrRecall } from './kept.ts';
import { DEFAULT_OPTIONS } from './options.ts';

const WARNINGS_EXIT = 3;
/** More than this have one cause, as a rule. */
const MAX_SHOWN = 10;
/** Past this, a timer fires at once. */
const MAX_TIMEOUT = 2_000_000;

export const verify: Command = {
  summary: 'Run the tests that a change reaches, and see what they show',
  usage: `vigia verify [--base REV] [--prove] [--full] [--format ${FORMATS.join('|')}]

Runs the project's code. Reports failing tests, and changed lines that none ran.

  --base REV    Verify everything since the merge base with REV (default: since HEAD)
  --prove       Also run new tests on the old code, and old tests on the new
  --full        Run all tests and the gates, then list CI's steps that lack evidence
  --list        Only name the test files that would run
  --fresh       Run again what has been run on the same files
  --timeout N   Stop a runner after N seconds (default: ${DEFAULT_OPTIONS.timeout})
  --strict      Exit 3 on warnings

Exits 0 on pass or warn, 1 on block, and 2 if something could not run.`,

  async run(args) {
    const [text, flag] = [{ type: 'string' }, { type: 'boolean', default: false }] as const;
    const { values } = parse(args, {
      base: text,
      format: text,
      timeout: text,
      prove: flag,
      full: flag,
      list: flag,
      fresh: flag,
      strict: flag,
      'after-turn': text,
    });
    const { base, prove, full, fresh, 'after-turn': session } = values;
    const format = choice('format', values.format, FORMATS);
    const timeout = Number(values.timeout ?? DEFAULT_OPTIONS.timeout);
    if (!(timeout > 0 && timeout <= MAX_TIMEOUT))
      throw new UserError(`--timeout takes a number of seconds, not '${values.timeout}'`);
    const repo = currentRepo();
    if (session !== undefined) return (await import('./background.ts')).verifyTurn(repo, session);
    const options = { prove, full, fresh, timeout };
    if (values.list) return (await import('./list.ts')).listTests(repo, base, options);

    const { report, changed, wasKept } = await verifyOrRecall(repo, base, options);
    const what = `${changed > 0 ? plural(changed, 'file') : 'nothing'} changed${base === undefined ? '' : ` since ${oneLine(base)}`}`;
    const hint = changed === 0 && base === undefined && !full ? '; to verify commits, use --base REV' : '';
    const verdict = verdictLine(report, what + hint + (wasKept ? '; as last time, so nothing ran' : ''));
    if (format === 'text') printText(report, verdict);
    else printReport(report, format, verdict);
    return report.verdict === 'warn' && values.strict ? WARNINGS_EXIT : EXIT_CODES[report.verdict];
  },
};

function printText(report: Report, verdict: string): void {
  const hidden = report.findings.length - MAX_SHOWN;
  printReport({ ...report, findings: report.findings.slice(0, MAX_SHOWN) }, 'text');
  if (hidden > 0) print(paint('dim', `…and ${hidden} more, in --format json`));
  // Why a row is unknown has been printed above, beside a file.
  const rows = report.gates
    .filter(({ rule }) => rule)
    .map(({ name, state, reason }) => `${name}: ${state === 'unknown' ? state : reason}`);
  if (rows.length > 0) print(rows.join('; '));
  print(verdict);
}
