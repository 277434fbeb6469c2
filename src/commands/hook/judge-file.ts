import type { SessionView } from '../../core/check.ts';
import { traitsOf } from '../../detectors/rules.ts';
import { checkContext, type Limits } from '../../engine/context.ts';
import { attribute } from '../../session/attribution/ownership.ts';
import { takesBackCommits } from '../../session/baseline/history-state.ts';
import { type DueInput, isJudged } from '../../session/changes/due.ts';
import { vacated } from '../../session/changes/moves.ts';
import { afterCleanStep, cleanTextBefore, isClean } from '../../session/changes/steps.ts';
import type { Verdict } from '../../session/ports.ts';
import { holdToEarlierForms } from '../../session/runs/earlier-forms.ts';
import { isAmong } from '../../session/runs/runs.ts';
import type { Session, TrackedFile, TrackedFiles } from '../../session/state.ts';
import type { Grounds } from './catch-up.ts';
import { openComparer } from './comparer.ts';
import type { Place } from './place.ts';

export type JudgeInput = Place & Grounds & DueInput & { session: Session };

/** Judges the session's files one at a time, and notes on each what its verdict rests on. */
export function openJudge(files: TrackedFiles, limits: Limits, input: JudgeInput) {
  // Checks share what they have worked out, so a file that was read for one verdict counts for the later ones too.
  const consulted = new Set<string>();
  const askedForSession = new Set<string>();
  let inHand: string | undefined;
  const onRead = (path: string) => path !== inHand && consulted.add(path);
  const sessionFor = (path: string): SessionView => {
    askedForSession.add(path);
    return { justFailed: (test) => isAmong(files.get(path)?.justFailed ?? [], test) };
  };
  const options = { limits, wholeChange: false, onRead };
  const context = { ...checkContext(input.repo, input.contract.policy, options), sessionFor };
  const left = vacated(files);
  const present = [...files.values()].filter((file) => isJudged(file, input) && !left.has(file.path));
  const { comparer, current } = openComparer(input, input.baselineFiles, present, context);
  const judging = {
    ...input,
    comparer,
    isEdit: input.event.kind === 'after-edit',
    isMerging: input.session.history.merging !== undefined,
    takesBackCommits: takesBackCommits(input.movement),
    tests: () => present.filter(({ path }) => input.isTest(path)),
  };

  /** The verdict on this edit alone, if that can stand for the verdict on the whole file. */
  async function cleanStep(file: TrackedFile): Promise<Verdict | undefined> {
    const before = cleanTextBefore(file, input);
    const [whole] = await current.load([file]);
    if (before === undefined || !whole || before === whole.before.text) return undefined;
    const verdict = await current.judge(file, context, { before, recall: undefined });
    return verdict && isClean(verdict) ? verdict : undefined;
  }

  async function judge(due: TrackedFile): Promise<{ file: TrackedFile; verdict: Verdict }> {
    inHand = due.path;
    const step = await cleanStep(due);
    const plain = step ?? (await current.judge(due, context));
    const { file, verdict } = hasReadableTests(due, plain, input)
      ? await holdToEarlierForms(due, plain, judging)
      : { file: due, verdict: plain ?? { findings: [], evidence: [], dependsOnOthers: false } };
    const restsOn = [...consulted].filter((path) => path !== file.path && files.has(path));
    const holdsForReports = !askedForSession.has(file.path);
    const judged = await attribute({ ...file, restsOn, holdsForReports }, verdict, judging);
    return { file: step ? afterCleanStep(judged, input.earlier) : judged, verdict };
  }

  return { load: current.load, judge };
}

function hasReadableTests({ path, origin = path }: TrackedFile, verdict: Verdict | undefined, { isTest }: JudgeInput) {
  return isTest(origin) && !verdict?.evidence.some((each) => each.state === 'unknown' && traitsOf(each).aboutTests);
}
