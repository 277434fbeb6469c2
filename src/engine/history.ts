import type { Policy } from '../core/policy.ts';
import { commitCopy } from '../project/commit-copy.ts';
import { indexTree, searchOf } from '../project/function-index.ts';
import type { IndexedFile } from '../project/index-file.ts';
import { pathsBetween } from '../workspace/git.ts';
import type { Repo } from '../workspace/repo.ts';
import { checkContext } from './context.ts';
import type { FileVerdict } from './judge.ts';
import { committed, judgeAll, PATIENT } from './whole-change.ts';

export interface PastCommit {
  commit: string;
  parent?: string;
}

/** Judges each commit as the hook would have, among the files that the project had then. */
export async function* judgeCommits(
  repo: Repo,
  policy: Policy,
  commits: readonly PastCommit[],
): AsyncGenerator<FileVerdict[]> {
  const copy = commitCopy(repo);
  let indexed: IndexedFile[] = [];
  try {
    for (const { commit, parent } of commits) {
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
  } finally {
    copy.remove();
  }
}
