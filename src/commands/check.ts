import { type Command, choice, parse } from '../cli/command.ts';
import { type AppliedConfig, appliedConfig } from '../contract/audit/applied-config.ts';
import { type Audit, audit } from '../contract/audit/audit.ts';
import { changeSince, changeSinceHead, forkPoint } from '../contract/audit/comparisons.ts';
import { configAt } from '../contract/files/config-file.ts';
import { CONFIG_FILE, type Config } from '../core/policy.ts';
import { oneLine, plural } from '../core/text.ts';
import { EXIT_CODES, FORMATS, printReport, verdictLine } from '../report/index.ts';
import { commitOf } from '../workspace/git.ts';
import { currentRepo, type Repo } from '../workspace/repo.ts';

const WARNINGS_EXIT = 3;

export const check: Command = {
  name: 'check',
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
    const start = values.base === undefined ? await sinceHead(repo) : await sinceFork(repo, values.base);
    const { staged } = values;
    const change = await (values.base === undefined
      ? changeSinceHead(repo, staged)
      : changeSince(repo, start.base, staged));
    const { report, changed } = await audit(repo, { ...start, change, staged });
    printReport(report, format, verdictLine(report, subject(changed, values)));
    return report.verdict === 'warn' && values.strict ? WARNINGS_EXIT : EXIT_CODES[report.verdict];
  },
};

async function sinceHead(repo: Repo): Promise<Pick<Audit, 'base' | 'chooseConfig'>> {
  return { base: await commitOf(repo, 'HEAD'), chooseConfig: (config) => ({ config, notes: [] }) };
}

async function sinceFork(repo: Repo, revision: string): Promise<Pick<Audit, 'base' | 'chooseConfig'>> {
  const { tip, base } = await forkPoint(repo, revision);
  const chooseConfig = async (own: Config): Promise<AppliedConfig> => {
    const [rules, start] = await Promise.all([configAt(repo, tip), configAt(repo, base)]);
    if (rules) return appliedConfig({ start: start ?? rules, own, rules }, revision);
    // Refusing would also refuse the change that repairs the file.
    const message = `${CONFIG_FILE} is unusable in ${oneLine(revision)}, so this change is judged by its own`;
    return { config: own, notes: [{ severity: 'warning', message }] };
  };
  return { base, chooseConfig };
}

function subject(changed: number, { base, staged }: { base?: string; staged: boolean }): string {
  const what = `${changed > 0 ? plural(changed, 'file') : 'nothing'} ${staged ? 'staged' : 'changed'}`;
  if (base !== undefined) return `${what} since ${oneLine(base)}`;
  return changed > 0 ? what : `${what}; to check commits, use --base REV`;
}
