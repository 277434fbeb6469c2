import { join } from 'node:path';
import { type Command, choice, parse } from '../cli/command.ts';
import { paint, print, printJson, showProgress } from '../cli/terminal.ts';
import { currentPolicy } from '../contract/load-policy.ts';
import type { Finding } from '../core/check.ts';
import { UserError } from '../core/errors.ts';
import { oneLine, plural } from '../core/text.ts';
import { judgeCommits, type PastCommit } from '../engine/history.ts';
import { findingLine } from '../protocol/line.ts';
import { type ReviewItem, reviewLines, splitReview } from '../report/review.ts';
import { commitOf, git, records } from '../workspace/git.ts';
import { currentRepo, exists, type Repo } from '../workspace/repo.ts';

interface Commit extends PastCommit {
  subject: string;
}

interface Replayed extends Omit<Commit, 'parent'> {
  findings: Finding[];
  review: ReviewItem[];
  unchecked: { file: string; reason?: string }[];
}

export const replay: Command = {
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

  const judged = await judgeCommits({ repo, policy, commits }, (done) =>
    showProgress(`Replayed ${done} of ${plural(commits.length, 'commit')}…`),
  );
  showProgress('');
  return commits.map(({ commit, subject }, index) => {
    const verdicts = judged[index] ?? [];
    const { findings, review } = splitReview(
      verdicts.flatMap((verdict) => verdict.findings).filter(({ waived }) => !waived),
    );
    const unchecked = verdicts.flatMap(({ path, evidence }) => {
      const unknown = evidence.find(({ state }) => state === 'unknown');
      return unknown ? { file: path, reason: unknown.reason } : [];
    });
    return { commit, subject, findings, review, unchecked };
  });
}

function describe({ commit, subject, findings, review }: Replayed): string[] {
  if (findings.length + review.length === 0) return [];
  const heading = `${paint('yellow', commit.slice(0, 9))} ${oneLine(subject)}`;
  return [heading, ...[...findings.map(findingLine), ...reviewLines(review)].map((line) => `  ${line}`), ''];
}

function summarize(commits: readonly Replayed[]): string {
  const noisy = commits.filter(({ findings }) => findings.length > 0);
  const errors = noisy.filter(({ findings }) => findings[0]?.severity === 'error').length;
  const unchecked = commits.flatMap((commit) => commit.unchecked).length;
  const counts = `${commits.length - noisy.length} without findings, ${errors} with errors, ${noisy.length - errors} with warnings only`;
  return `${plural(commits.length, 'commit')}: ${counts}.${unchecked ? ` ${plural(unchecked, 'file')} could not be checked.` : ''}`;
}
