import { join, resolve } from 'node:path';
import { type Command, choice, parse } from '../cli/command.ts';
import { currentPolicy } from '../contract/load-policy.ts';
import { UserError } from '../core/errors.ts';
import { DEFAULT_POLICY, type Policy } from '../core/policy.ts';
import { oneLine } from '../core/text.ts';
import type { FileVerdict } from '../engine/judge.ts';
import { judgeChange, workTree } from '../engine/whole-change.ts';
import { buildReport, printReport } from '../report/index.ts';
import { followHead } from '../session/history.ts';
import { loadState, newSession, type Session } from '../session/state.ts';
import { openCache } from '../workspace/cache.ts';
import { stampOf } from '../workspace/files.ts';
import { dirtyPaths } from '../workspace/git.ts';
import { currentRepo, type Repo, repoPath } from '../workspace/repo.ts';

const ABANDONED_MS = 30 * 60 * 1000;

export const list: Command = {
  name: 'list',
  summary: 'Show every open finding, whoever made it',
  usage: `vigia list [PATH…] [--format text|json]

Compares with the latest session's baseline, in which the agent's own commits hide nothing. Exits 0.`,

  async run(args) {
    const { values, positionals } = parse(args, { format: { type: 'string' } }, Infinity);
    const format = choice('format', values.format, ['text', 'json']);
    const repo = currentRepo();
    const isWanted = pathFilter(repo, positionals);
    const policy = await currentPolicy(repo).catch(withDefaults);
    const session = loadState(repo).sessions.at(-1) ?? newSession('', true);
    const { baseline } = await followHead(repo, openCache(repo), session.history, hasEnded(session));

    const paths = [...(await dirtyPaths(repo)), ...baseline.view.keys()];
    const reviewed = await judgeChange({ paths, before: baseline.read, after: workTree(repo) }, policy);
    const verdicts = [...reviewed.verdicts, ...draftVerdicts(repo, session)].filter(({ path }) => isWanted(path));

    const report = buildReport({ base: session.history.head?.commit, verdicts, policy });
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

/** A session that is quit in the middle of a turn never stops, and later commits are not its own. */
function hasEnded({ idle, history }: Session): boolean {
  return idle || Date.now() - (history.lookedAt ?? 0) > ABANDONED_MS;
}

function pathFilter(repo: Repo, operands: readonly string[]): (path: string) => boolean {
  const places = operands.map((operand) => {
    const place = repoPath(repo, resolve(operand));
    if (place === undefined) throw new UserError(`'${operand}' is outside the repository`);
    return place;
  });
  return (path) => places.length === 0 || places.some((place) => !place || `${path}/`.startsWith(`${place}/`));
}

/** No baseline shows a test that was weakened after it was written; the hook's finding holds while its file is untouched. */
function draftVerdicts(repo: Repo, { files }: Session): FileVerdict[] {
  return files.flatMap(({ path, stamp, findings = [] }) => {
    const drafts = findings
      .filter(({ draft }) => draft)
      .map(({ about, draft, window, displaced, ...finding }) => finding);
    if (drafts.length === 0 || stamp !== stampOf(join(repo.root, path))) return [];
    return { path, findings: drafts, evidence: [{ rule: 'weak-test', state: 'violated' }], dependsOnOthers: false };
  });
}
