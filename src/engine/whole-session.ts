import { waiverOf } from '../contract/config/waivers.ts';
import type { Finding, TrackedFinding } from '../core/check.ts';
import { groupBy } from '../core/collections.ts';
import type { Policy } from '../core/policy.ts';
import { today } from '../workspace/clock.ts';
import { sessionWork } from '../workspace/follow-head.ts';
import { dirtyPaths } from '../workspace/git.ts';
import type { Repo } from '../workspace/repo.ts';
import { checkContext } from './context.ts';
import type { FileVerdict } from './judge.ts';
import { judgeAll, PATIENT, workTree } from './whole-change.ts';

type SeenSession = NonNullable<Awaited<ReturnType<typeof sessionWork>>['upToDate']>;

interface Options {
  /** Default: the latest session. */
  id?: string;
  /** Picks the files whose verdicts are taken over from the hook. Those do not say which rules applied. */
  settledIn?(session: SeenSession, paths: readonly string[], policy: Policy): SeenSession['files'];
}

/** Judges a work tree against the baseline of a session: every finding, whoever made it. */
export async function judgeSession(repo: Repo, policy: Policy, { id, settledIn }: Options = {}) {
  const { baseline, sinceEarlierForms, upToDate } = await sessionWork(repo, id);
  const paths = [...(await dirtyPaths(repo)), ...baseline.overridden];
  const context = checkContext(repo, policy, { limits: PATIENT, wholeChange: true });
  const change = { paths, before: baseline.read, after: workTree(repo) };
  const settled = upToDate && settledIn ? settledIn(upToDate, paths, policy) : [];
  const { verdicts } = await judgeAll(change, context, new Set(settled.map(({ path }) => path)));
  const fromHook = [...settled.flatMap(({ own }) => own.filter(({ draft }) => !draft)), ...sinceEarlierForms].map(
    ({ about, draft, window, notFixed, tell, holders, ...finding }): FileVerdict => ({
      path: finding.file,
      findings: [{ ...finding, waived: waiverOf(policy.config, finding, today()) }],
      evidence: [{ rule: finding.rule, state: 'violated' }],
      dependsOnOthers: false,
    }),
  );
  return { base: baseline.commit, verdicts: withoutTwins([...verdicts, ...fromHook]), change };
}

/** What a test has lost since an earlier form, it may have lost since the baseline too. The graver finding stays. */
function withoutTwins(verdicts: readonly FileVerdict[]): FileVerdict[] {
  const all = verdicts.flatMap(({ findings }) => findings);
  const gravestFirst = (['error', 'warning', 'review'] as const).flatMap((level) =>
    all.filter(({ severity }) => severity === level),
  );
  const kept = new Set([...groupBy(gravestFirst, ({ fingerprint }) => fingerprint).values()].map(([first]) => first));
  // As a review item, the same loss has its likely explanation at the end of its message.
  const graver = groupBy(
    all.filter(({ severity }) => severity !== 'review'),
    ({ file }) => file,
  );
  const isSaidGraver = ({ severity, file, kind, message }: Finding) =>
    severity === 'review' &&
    graver.get(file)?.some((other) => other.kind === kind && message.startsWith(`${other.message} (`));
  const stays = (finding: TrackedFinding) => kept.has(finding) && !isSaidGraver(finding);
  return verdicts.map((verdict) => ({ ...verdict, findings: verdict.findings.filter(stays) }));
}
