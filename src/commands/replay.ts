import { join } from 'node:path';
import { type Command, choice, parse } from '../cli/command.ts';
import { paint, print, printJson, showProgress } from '../cli/terminal.ts';
import { currentPolicy } from '../contract/load-policy.ts';
import type { Finding } from '../core/check.ts';
import { UserError } from '../core/errors.ts';
import { oneLine, plural } from '../core/text.ts';
import { checkContext } from '../engine/context.ts';
import { committed, judgeAll, PATIENT } from '../engine/whole-change.ts';
import { errorsFirst, findingLine } from '../protocol/line.ts';
import { commitOf, git, pathsBetween, records } from '../workspace/git.ts';
import { currentRepo, exists, type Repo } from '../workspace/repo.ts';

interface Commit {
  commit: string;
  parent?: string;
  subject: string;
}

interface Replayed extends Omit<Commit, 'parent'> {
  findings: Finding[];
  unchecked: { file: string; reason?: string }[];
}

/** Commits in flight at once, so that git fetches the next while this one is judged. */
const BATCH = 4;

export const replay: Command = {
  name: 'replay',
  summary: 'Show what Vigía would have said about past commits',
  usage: `vigia replay [--last N] [--format text|json]

  --last N   How many commits, merges aside (default: 50)`,

  async run(args) {
    const { values } = parse(args, { last: { type: 'string', default: '50' }, format: { type: 'string' } });
    const format = choice('format', values.format, ['text', 'json']);
    if (!/^[1-9]\d{0,8}$/.test(values.last))
      throw new UserError(`--last takes a number of commits, not '${values.last}'`);
    const repo = currentRepo();
    const commits = await replayCommits(repo, await history(repo, values.last));
    if (format === 'json') printJson({ schema: 1, commits });
    else print(...commits.flatMap(describe), summarize(commits));
    return 0;
  },
};

/** Leaves out a shallow clone's oldest commit, which has nothing to be compared with. */
async function history(repo: Repo, count: string): Promise<Commit[]> {
  if (!(await commitOf(repo, 'HEAD'))) return [];
  const args = ['log', '-z', '--no-show-signature', '--no-merges', '--format=%H %P %s', `--max-count=${count}`];
  const isShallow = exists(join(repo.commonDir, 'shallow'));
  return records(await git(repo, args)).flatMap((record) => {
    const [commit = '', parent, ...words] = record.split(' ');
    return parent || !isShallow ? { commit, parent: parent || undefined, subject: words.join(' ') } : [];
  });
}

async function replayCommits(repo: Repo, commits: readonly Commit[]): Promise<Replayed[]> {
  // Today's task and approval say nothing about past commits.
  const policy = { config: (await currentPolicy(repo)).config };

  const replayOne = async ({ commit, parent, subject }: Commit): Promise<Replayed> => {
    const paths = await pathsBetween(repo, parent, commit);
    const comparison = { paths, before: committed(repo, parent), after: committed(repo, commit) };
    const { verdicts } = await judgeAll(
      comparison,
      checkContext(repo, policy, { limits: PATIENT, wholeChange: false }),
    );
    const findings = verdicts.flatMap((verdict) => verdict.findings).filter(({ waived }) => !waived);
    const unchecked = verdicts.flatMap(({ path, evidence }) => {
      const unknown = evidence.find(({ state }) => state === 'unknown');
      return unknown ? { file: path, reason: unknown.reason } : [];
    });
    return { commit, subject, findings: findings.sort(errorsFirst), unchecked };
  };

  const replayed: Replayed[] = [];
  while (replayed.length < commits.length) {
    showProgress(`Replaying commit ${replayed.length + 1} of ${commits.length}…`);
    replayed.push(...(await Promise.all(commits.slice(replayed.length, replayed.length + BATCH).map(replayOne))));
  }
  showProgress('');
  return replayed;
}

function describe({ commit, subject, findings }: Replayed): string[] {
  if (findings.length === 0) return [];
  const heading = `${paint('yellow', commit.slice(0, 9))} ${oneLine(subject)}`;
  return [heading, ...findings.map((finding) => `  ${findingLine(finding)}`), ''];
}

function summarize(commits: readonly Replayed[]): string {
  const noisy = commits.filter(({ findings }) => findings.length > 0);
  const errors = noisy.filter(({ findings }) => findings[0]?.severity === 'error').length;
  const unchecked = commits.flatMap((commit) => commit.unchecked).length;
  const counts = `${commits.length - noisy.length} without findings, ${errors} with errors, ${noisy.length - errors} with warnings only`;
  return `${plural(commits.length, 'commit')}: ${counts}.${unchecked ? ` ${plural(unchecked, 'file')} could not be checked.` : ''}`;
}
