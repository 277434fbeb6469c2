import { type Command, choice, parse } from '../cli/command.ts';
import { audit } from '../contract/audit/audit.ts';
import { onBranchLines } from '../contract/audit/pull-request.ts';
import { sinceFork, sinceHead } from '../contract/audit/subject.ts';
import { oneLine, plural } from '../core/text.ts';
import { EXIT_CODES, FORMATS, printReport, verdictLine, waysOut } from '../report/index.ts';
import { currentRepo } from '../workspace/repo.ts';

const WARNINGS_EXIT = 3;

export const check: Command = {
  summary: 'Give the verdict on a change, for people, git hooks and CI',
  usage: `vigia check [--base REV] [--staged] [--strict] [--format ${FORMATS.join('|')}]

  --base REV   Judge everything since the merge base with REV, by REV's rules (default: since HEAD)
  --staged     Judge the index instead of the work tree
  --strict     Exit 3 on warnings

Exits 0 on pass or warn, 1 on block, and 2 if something could not run.`,

  async run(args) {
    const { values } = parse(args, {
      base: { type: 'string' },
      staged: { type: 'boolean', default: false },
      strict: { type: 'boolean' },
      format: { type: 'string' },
    });
    const format = choice('format', values.format, FORMATS);
    const repo = currentRepo();
    const { base, staged } = values;
    const subject = await (base === undefined ? sinceHead(repo, staged) : sinceFork(repo, base, staged));
    const { report } = await audit(repo, subject);
    const closing = [...waysOut(report), verdictLine(report, describe(subject.change.paths.length, values))];
    printReport(format === 'github' ? await onBranchLines(repo, subject, report) : report, format, ...closing);
    return report.verdict === 'warn' && values.strict ? WARNINGS_EXIT : EXIT_CODES[report.verdict];
  },
};

function describe(changed: number, { base, staged }: { base?: string; staged: boolean }): string {
  const what = `${changed > 0 ? plural(changed, 'file') : 'nothing'} ${staged ? 'staged' : 'changed'}`;
  if (base !== undefined) return `${what} since ${oneLine(base)}`;
  return changed > 0 ? what : `${what}; to check commits, use --base REV`;
}
