import type { Finding } from '../../core/check.ts';
import { UserError } from '../../core/errors.ts';
import { judgeSession } from '../../engine/whole-session.ts';
import { splitReview } from '../../report/review.ts';
import { currentVerifications } from '../../workspace/evidence.ts';
import { commitOf } from '../../workspace/git.ts';
import type { Repo } from '../../workspace/repo.ts';
import { currentPolicy } from '../load-policy.ts';
import { audit } from './audit.ts';
import { type Subject, sinceFork, sinceHead, sinceTaskStart } from './subject.ts';

const MAIN_BRANCHES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master'];

/** Whatever a person may have been shown as open: by `list`, `check`, `check --base`, `verify` or `task done`. */
export async function openFindings(repo: Repo, base: string | undefined): Promise<Finding[]> {
  const policy = await currentPolicy(repo);
  const { task } = policy;
  const subjects = await Promise.all([
    sinceHead(repo, false),
    sinceHead(repo, true),
    base === undefined ? sinceMainBranch(repo) : sinceFork(repo, base, false),
    task && sinceTaskStart(repo, task),
  ]);
  const { verdicts } = await judgeSession(repo, policy);
  const { findings } = splitReview(verdicts.flatMap((verdict) => verdict.findings));
  findings.push(...(await currentVerifications(repo)).flatMap((verification) => verification.findings));
  for (const subject of subjects) {
    if (subject) findings.push(...(await audit(repo, subject, { withGates: false })).report.findings);
  }
  return findings;
}

async function sinceMainBranch(repo: Repo): Promise<Subject | undefined> {
  const commits = await Promise.all(MAIN_BRANCHES.map((name) => commitOf(repo, name)));
  const tip = commits.find(Boolean);
  try {
    return tip ? await sinceFork(repo, tip, false) : undefined;
  } catch (error) {
    // Nobody asked for this branch, so it is no fault that HEAD shares no history with it.
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
