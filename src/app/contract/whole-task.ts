import { levelOf } from '../../contract/policy.ts';
import type { Terms } from '../../core/terms.ts';
import { bringsTest, keepsBehaviour, obligation } from '../../detectors/contract/obligation.ts';
import { anchor } from '../../detectors/contract/places.ts';
import type { Repo } from '../../workspace/repo.ts';
import type { FileVerdict } from '../engine/judge.ts';
import { review, workTree } from '../engine/review.ts';
import { changeSince, taskBase } from './change.ts';

/** A task's obligation covers all of it, whichever part is being checked: its test may be a commit older than its fix. */
export async function obligationVerdicts(repo: Repo, terms: Terms, staged: boolean): Promise<FileVerdict[]> {
  const { task, config } = terms;
  if (!task || task.kind === 'feature' || levelOf(config, obligation) === 'off') return [];
  const change = await changeSince(repo, await taskBase(repo, task), staged);
  if (task.kind === 'refactor') return (await review(change, terms, keepsBehaviour)).verdicts;

  // With no place to speak at, this only lists the changed files. The finding goes to the fix, if there is code in it.
  const files = (await review(change, terms, [bringsTest(undefined)])).changes;
  const place = files.find(({ after, supplies }) => after.role === 'source' && supplies('tests')) ?? files[0];
  return (await review(change, terms, [bringsTest(place?.after.path)])).verdicts;
}

/** An anchor can differ from what the task found and yet be no part of the change: reverted, say, or committed. */
export async function anchorVerdicts(repo: Repo, terms: Terms, judged: readonly FileVerdict[]): Promise<FileVerdict[]> {
  const paths = terms.task?.anchors.filter((file) => !judged.some(({ path }) => path === file)) ?? [];
  if (paths.length === 0 || levelOf(terms.config, anchor) === 'off') return [];
  const before = async (some: readonly string[]) => some.map(() => '');
  return (await review({ paths, before, after: workTree(repo) }, terms, [anchor])).verdicts;
}
