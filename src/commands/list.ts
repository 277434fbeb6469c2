import { resolve } from 'node:path';
import { type Command, choice, parse } from '../cli/command.ts';
import { currentPolicy } from '../contract/load-policy.ts';
import { UserError } from '../core/errors.ts';
import { DEFAULT_POLICY, type Policy } from '../core/policy.ts';
import { oneLine } from '../core/text.ts';
import { judgeSession } from '../engine/whole-session.ts';
import { buildReport, printReport } from '../report/index.ts';
import { openVerifyFindings } from '../workspace/background-verify.ts';
import { currentRepo, type Repo, repoPath } from '../workspace/repo.ts';
import { findSession } from '../workspace/sessions.ts';

export const list: Command = {
  summary: 'Show every open finding, whoever made it',
  usage: `vigia list [PATH…] [--format text|json]

Compares with the latest session's baseline, in which the agent's own commits hide nothing. Exits 0.`,

  async run(args) {
    const { values, positionals } = parse(args, { format: { type: 'string' } }, Infinity);
    const format = choice('format', values.format, ['text', 'json']);
    const repo = currentRepo();
    const isWanted = pathFilter(repo, positionals);
    const policy = await currentPolicy(repo).catch(withDefaults);
    const { base, verdicts } = await judgeSession(repo, policy);
    const session = findSession(repo);
    const verified = session ? openVerifyFindings(repo, session) : [];
    const all = [
      ...verdicts,
      ...verified.map((finding) => ({ path: finding.file, findings: [finding], evidence: [] })),
    ];
    const report = buildReport({ base, verdicts: all.filter(({ path }) => isWanted(path)), policy });
    printReport(report, format, ...(report.findings.length === 0 ? ['No open findings.'] : []));
    return 0;
  },
};

/** The hook runs the default rules then, and sends the model here. */
function withDefaults(error: unknown): Policy {
  if (!(error instanceof UserError)) throw error;
  process.stderr.write(`vigia: ${oneLine(error.message)}; the default rules apply\n`);
  return DEFAULT_POLICY;
}

function pathFilter(repo: Repo, operands: readonly string[]): (path: string) => boolean {
  const places = operands.map((operand) => {
    const place = repoPath(repo, resolve(operand));
    if (place === undefined) throw new UserError(`'${operand}' is outside the repository`);
    return place;
  });
  return (path) => places.length === 0 || places.some((place) => !place || `${path}/`.startsWith(`${place}/`));
}
