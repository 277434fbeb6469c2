import { constants } from 'node:os';
import type { Policy } from '../core/policy.ts';
import { commitCopy } from '../project/commit-copy.ts';
import { indexTree, searchOf } from '../project/function-index.ts';
import type { IndexedFile } from '../project/index-file.ts';
import { pathsBetween } from '../workspace/git.ts';
import type { Repo } from '../workspace/repo.ts';
import { checkContext } from './context.ts';
import type { FileVerdict } from './judge.ts';
import { itemsOf, type Share, shareOut } from './processes.ts';
import { committed, judgeAll, PATIENT } from './whole-change.ts';

export interface PastCommit {
  commit: string;
  parent?: string;
}

export interface HistoryJob {
  repo: Repo;
  policy: Policy;
  commits: readonly PastCommit[];
}

const COMMITS_PER_PROCESS = 20;

/** Judges each commit as the hook would have, among the files that the project had then. */
export function judgeCommits(job: HistoryJob, onProgress: (done: number) => void): Promise<FileVerdict[][]> {
  return shareOut({ job, size: job.commits.length, minShare: COMMITS_PER_PROCESS, run: judgeHistoryShare, onProgress });
}

export async function* judgeHistoryShare({ repo, policy, commits }: HistoryJob, share: Share) {
  const copy = commitCopy(repo);
  // The copy goes even if the person does not wait for the end.
  process.once('exit', copy.remove);
  for (const signal of ['SIGINT', 'SIGTERM'] as const)
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  let indexed: IndexedFile[] = [];
  for (const { commit, parent } of itemsOf(commits, share)) {
    const [paths, tree] = await Promise.all([pathsBetween(repo, parent, commit), copy.moveTo(commit)]);
    const filesWithFunction = searchOf(async () => {
      const index = await indexTree(tree, indexed);
      indexed = index.files;
      return index;
    });
    const context = checkContext(repo, policy, { limits: PATIENT, wholeChange: false, tree, filesWithFunction });
    const comparison = { paths, before: committed(repo, parent), after: committed(repo, commit) };
    yield (await judgeAll(comparison, context)).verdicts;
  }
}
