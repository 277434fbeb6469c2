import type { Finding } from '../../core/check.ts';
import type { Policy, Task } from '../../core/policy.ts';
import type { FileVerdict } from '../../engine/judge.ts';
import { type Comparison, judgeChange } from '../../engine/whole-change.ts';
import type { GateRow } from '../../report/build.ts';
import { currentVerifications, type Verification, verifications } from '../../workspace/evidence.ts';
import type { Repo } from '../../workspace/repo.ts';
import { unproven } from '../checks/evidence.ts';
import { type AnchorProof, bringsTest, keepsBehaviour, obligation } from '../checks/obligation.ts';
import { anchor, scope } from '../checks/places.ts';
import { levelOf } from '../config/waivers.ts';
import { changeInTask } from './comparisons.ts';
import { filesOnDisk } from './sources.ts';

/** Completes the verdicts on a change, which may be more or less than the task, with what the task as a whole says. */
export async function addTaskVerdicts(
  repo: Repo,
  policy: Policy,
  judged: FileVerdict[],
  { staged, gates }: { staged: boolean; gates: readonly GateRow[] },
): Promise<FileVerdict[]> {
  if (!policy.task) return judged;
  const change = await changeInTask(repo, policy.task, staged);
  const inTask = new Set(change.paths);
  // A branch may hold commits from before the task began.
  const predates = ({ rule, file }: Finding) => rule === scope.rule && !inTask.has(file);
  return [
    ...judged.map((verdict) => ({ ...verdict, findings: verdict.findings.filter((finding) => !predates(finding)) })),
    ...(staged ? [] : await anchorVerdicts(repo, policy, judged)),
    ...(await obligationVerdicts(repo, policy, change, gates)),
  ];
}

/** The test may be a commit older than the fix. */
async function obligationVerdicts(repo: Repo, policy: Policy, change: Comparison, gates: readonly GateRow[]) {
  const { task, config } = policy;
  if (!task || task.kind === 'feature' || levelOf(config, obligation) === 'off') return [];
  if (task.kind === 'refactor') return (await judgeChange(change, policy, keepsBehaviour)).verdicts;

  // With no place to speak at, this only lists the changed files. The finding goes to the fix, if there is code in it.
  const files = (await judgeChange(change, policy, [bringsTest(undefined)])).changes;
  const place = files.find(({ after, supplies }) => after.role === 'source' && supplies('tests')) ?? files[0];
  const byGates = anchorProof(task, gates);
  const proof = byGates === 'fixed' ? byGates : ((await verifiedProof(repo, task)) ?? byGates);
  return (await judgeChange(change, policy, [bringsTest(place?.after.path, proof)])).verdicts;
}

/** What `vigia verify` has shown of the files as they are now. */
async function verifiedProof(repo: Repo, { started }: Task): Promise<AnchorProof | undefined> {
  const current = await currentVerifications(repo);
  const inTask = verifications(repo).filter(({ at }) => at >= Date.parse(started));
  const wasRed = ([path, content]: [string, string]) => inTask.some(({ anchors }) => anchors.red[path] === content);
  const isShown = ({ states, anchors }: Verification) =>
    states.tests === 'proven' && (states.proof === 'proven' || Object.entries(anchors.green).some(wasRed));
  if (current.some(isShown)) return 'fixed';
  return current.some(({ findings }) => findings.some(({ kind, waived }) => kind === unproven.kind && !waived))
    ? 'disproved'
    : undefined;
}

function anchorProof({ anchors, failingGates }: Task, gates: readonly GateRow[]): AnchorProof | undefined {
  if (anchors.length === 0) return undefined;
  if (!failingGates) return 'never-run';
  if (failingGates.length === 0) return 'never-failed';
  return gates.some(({ name, state }) => failingGates.includes(name) && state === 'proven') ? 'fixed' : 'not-fixed';
}

/** An anchor can differ from what the task found and yet be no part of the change: reverted, say, or committed. */
async function anchorVerdicts(repo: Repo, policy: Policy, judged: readonly FileVerdict[]): Promise<FileVerdict[]> {
  const paths = policy.task?.anchors.filter((file) => !judged.some(({ path }) => path === file)) ?? [];
  if (paths.length === 0 || levelOf(policy.config, anchor) === 'off') return [];
  const before = async (some: readonly string[]) => some.map(() => '');
  return (await judgeChange({ paths, before, after: filesOnDisk(repo) }, policy, [anchor])).verdicts;
}
