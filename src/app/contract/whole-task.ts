import { levelOf } from '../../contract/policy.ts';
import type { Finding } from '../../core/check.ts';
import type { Terms } from '../../core/terms.ts';
import { bringsTest, keepsBehaviour, obligation } from '../../detectors/contract/obligation.ts';
import { anchor, scope } from '../../detectors/contract/places.ts';
import type { Repo } from '../../workspace/repo.ts';
import type { FileVerdict } from '../engine/judge.ts';
import { type Comparison, review, workTree } from '../engine/review.ts';
import { changeInTask } from './change.ts';

/** Completes the verdicts on a change, which may be more or less than the task, with what the task as a whole says. */
export async function withTask(
  repo: Repo,
  terms: Terms,
  judged: FileVerdict[],
  staged: boolean,
): Promise<FileVerdict[]> {
  if (!terms.task) return judged;
  const change = await changeInTask(repo, terms.task, staged);
  const inTask = new Set(change.paths);
  // A branch may hold commits from before the task began.
  const predates = ({ rule, file }: Finding) => rule === scope.rule && !inTask.has(file);
  return [
    ...judged.map((verdict) => ({ ...verdict, findings: verdict.findings.filter((finding) => !predates(finding)) })),
    ...(staged ? [] : await anchorVerdicts(repo, terms, judged)),
    ...(await obligationVerdicts(terms, change)),
  ];
}

/** The test may be a commit older than the fix. */
async function obligationVerdicts(terms: Terms, change: Comparison): Promise<FileVerdict[]> {
  if (terms.task?.kind === 'feature' || levelOf(terms.config, obligation) === 'off') return [];
  if (terms.task?.kind === 'refactor') return (await review(change, terms, keepsBehaviour)).verdicts;

  // With no place to speak at, this only lists the changed files. The finding goes to the fix, if there is code in it.
  const files = (await review(change, terms, [bringsTest(undefined)])).changes;
  const place = files.find(({ after, supplies }) => after.role === 'source' && supplies('tests')) ?? files[0];
  return (await review(change, terms, [bringsTest(place?.after.path)])).verdicts;
}

/** An anchor can differ from what the task found and yet be no part of the change: reverted, say, or committed. */
async function anchorVerdicts(repo: Repo, terms: Terms, judged: readonly FileVerdict[]): Promise<FileVerdict[]> {
  const paths = terms.task?.anchors.filter((file) => !judged.some(({ path }) => path === file)) ?? [];
  if (paths.length === 0 || levelOf(terms.config, anchor) === 'off') return [];
  const before = async (some: readonly string[]) => some.map(() => '');
  return (await review({ paths, before, after: workTree(repo) }, terms, [anchor])).verdicts;
}
