import type { Finding } from '../../core/check.ts';
import { CONFIG_FILE, type Config, type Policy } from '../../core/policy.ts';
import { oneLine } from '../../core/text.ts';
import { isCovered } from '../../engine/coverage.ts';
import type { FileVerdict } from '../../engine/judge.ts';
import { type Comparison, judgeInForce } from '../../engine/whole-change.ts';
import { fileTypeOf } from '../../languages/index.ts';
import { buildReport, type GateRow, type Note } from '../../report/build.ts';
import { today } from '../../workspace/clock.ts';
import type { Repo } from '../../workspace/repo.ts';
import { ACCEPT_TRAILER, reasonFor } from '../config/trailers.ts';
import { describeWaiver, isExpired } from '../config/waivers.ts';
import { configOf } from '../files/config-file.ts';
import { currentTask, policyOf } from '../load-policy.ts';
import { runGates } from './gates.ts';
import { behindFilters } from './sources.ts';
import { type Subject, sinceFork } from './subject.ts';
import { addTaskVerdicts } from './task-verdicts.ts';

/** Every rule and every gate over one change: what `check`, `task done` and the git hook have in common. */
export async function audit(repo: Repo, subject: Subject, { withGates = true } = {}) {
  const { base, change, staged, trailers = [] } = subject;
  const [own = null] = await change.after([CONFIG_FILE]);
  const { config, notes } = await subject.chooseConfig(await configOf(own));
  const policy = await policyOf(repo, config, currentTask(repo), staged);
  const judged = await markFiltered(repo, change, policy, (await judgeInForce(change, policy)).verdicts);
  const gates = withGates ? await gatesOver(repo, policy, change) : [];
  const verdicts = await addTaskVerdicts(repo, policy, judged, { staged, gates });

  const accept = (finding: Finding) => {
    const reason = finding.waived ? undefined : trailers.map((trailer) => reasonFor(trailer, finding)).find(Boolean);
    return reason ? { ...finding, waived: { reason, expires: null } } : finding;
  };
  const accepted = verdicts.map((verdict) => ({ ...verdict, findings: verdict.findings.map(accept) }));
  const report = buildReport({
    base,
    verdicts: accepted,
    policy,
    gates,
    unread: change.paths.filter((path) => fileTypeOf(path)?.family === 'unread' && isCovered(path, policy)),
    notes: [...notes, ...expiredWaivers(config), ...idleTrailers(trailers, verdicts)],
  });
  return { report, policy, verdicts: accepted };
}

/** What `check --base` finds, with none of the project's code run. */
export async function judgeBranch(repo: Repo, revision: string) {
  const subject = await sinceFork(repo, revision, false);
  return { ...(await audit(repo, subject, { withGates: false })), change: subject.change };
}

/** Anchors that failed when the task began are run again, though they have not changed. */
function gatesOver(repo: Repo, { config, task }: Policy, change: Comparison): Promise<GateRow[]> {
  const anchors = task?.failingGates?.length ? task.anchors : [];
  return runGates(repo, config, { ...change, paths: [...new Set([...change.paths, ...anchors])] });
}

/** What is found in a filtered file stands, but finding nothing there proves nothing. */
async function markFiltered(repo: Repo, { paths }: Comparison, policy: Policy, verdicts: FileVerdict[]) {
  const checkable = paths.filter((path) => fileTypeOf(path) && isCovered(path, policy));
  const marks = [...(await behindFilters(repo, checkable))].map(([path, reason]): FileVerdict => {
    const rules = verdicts.find((verdict) => verdict.path === path)?.evidence.map(({ rule }) => rule) ?? [];
    const evidence = ['', ...rules].map((rule) => ({ rule, state: 'unknown', cause: 'input', reason }) as const);
    return { path, findings: [], evidence, dependsOnOthers: false };
  });
  return [...verdicts, ...marks];
}

function expiredWaivers({ waivers }: Config): Note[] {
  const ended = waivers
    .filter((waiver) => isExpired(waiver, today()))
    .map((waiver) => `the waiver of ${describeWaiver(waiver)} ended on ${waiver.expires}`);
  return [...new Set(ended)].map(notice);
}

function idleTrailers(trailers: readonly string[], verdicts: readonly FileVerdict[]): Note[] {
  const findings = verdicts.flatMap((verdict) => verdict.findings);
  return trailers
    .filter((trailer) => !findings.some((finding) => reasonFor(trailer, finding)))
    .map((trailer) => notice(`"${ACCEPT_TRAILER}: ${trailer}" accepts nothing: it names no finding, or has no reason`));
}

function notice(message: string): Note {
  return { severity: 'notice', message: oneLine(message) };
}
