import { traitsOf } from '../../detectors/rules.ts';
import { joinRenames } from '../../engine/renames.ts';
import { turnOffOptimizer } from '../../parsers/engine-flags.ts';
import { fingerprintsOf } from '../../protocol/fingerprint.ts';
import { dueFiles, isJudged } from '../../session/changes/due.ts';
import { followMoves } from '../../session/changes/moves.ts';
import { withSurroundings } from '../../session/changes/survey.ts';
import type { Verdict } from '../../session/ports.ts';
import type { TrackedFile, TrackedFiles } from '../../session/state.ts';
import { cpuMs } from '../../workspace/clock.ts';
import { dirtyPaths } from '../../workspace/git.ts';
import { revisionsOf } from './comparer.ts';
import { type JudgeInput, openJudge } from './judge-file.ts';

export interface Judged {
  files: TrackedFiles;
  verdicts: ReadonlyMap<string, Verdict>;
}

/** `startMs` is how long an event goes on starting files, `totalMs` when it drops the one in hand. */
const USUAL = { parseMs: 300, checkMs: 150, startMs: 150, totalMs: 1000 };
/** At the end of a turn, and for a second try. */
const PATIENT = { parseMs: 2000, checkMs: 2000, startMs: 2000, totalMs: 2000 };
/** Baselines fetched with one git process: about as many as an event gets through. */
const BATCH = 100;

/**
 * An edit is paired with the files that the session has seen change, which takes no git. Before it is blamed for what a
 * move would explain, git is asked for the rest.
 */
export async function judgeFiles(files: TrackedFiles, input: JudgeInput): Promise<Judged> {
  // The command for edits has a flag for this, which costs less.
  if (input.event.kind !== 'after-edit') turnOffOptimizer();
  const judged = await judgeDue(files, input);
  if (input.event.kind !== 'after-edit' || !(await mayLackContext(judged.files, input))) return judged;
  // Without git, what the edit shows by itself still stands.
  const wider = withSurroundings(files, await dirtyPaths(input.repo, input.cache).catch(() => []), input.disk);
  return wider.size > files.size ? judgeDue(wider, input) : judged;
}

async function mayLackContext(files: TrackedFiles, input: JudgeInput): Promise<boolean> {
  const knowsTree = input.session.surveyedAt !== undefined;
  const known = fingerprintsOf(input.session.files.flatMap(({ own }) => own));
  const edited = input.edited.flatMap((path) => files.get(path) ?? []);
  const findings = edited.flatMap((file) => (file.dependsOnOthers ? file.own : []));
  if (findings.some((each) => !known.has(each.fingerprint) && (!knowsTree || traitsOf(each).mayBeMove))) return true;
  // A test file that looks new may have come from elsewhere.
  const firstSeen = knowsTree ? [] : input.edited.filter((path) => input.isTest(path) && !input.earlier.has(path));
  return (await input.baselineFiles.read(firstSeen)).includes(null);
}

/** Judges the files that are due, as far as time allows. */
async function judgeDue(known: TrackedFiles, input: JudgeInput): Promise<Judged> {
  const { startMs, ...limits } = timeFor([...known.values()], input);
  const moved = await followMoves(known, {
    earlier: input.earlier,
    isJudged: (file) => isJudged(file, input),
    renamesAmong: async (files) => joinRenames(await revisionsOf(input, input.baselineFiles, files)),
  });
  const { load, judge } = openJudge(moved, limits, input);
  const changed = dueFiles(moved, input).filter(({ due }) => due === 'changed');
  const isAnyTakenBack = (await load(changed.slice(0, BATCH))).includes(undefined);
  const queue = dueFiles(moved, { ...input, isCheckpoint: input.isCheckpoint || isAnyTakenBack });

  const files = new Map(moved);
  const verdicts = new Map<string, Verdict>();
  let beganAt: number | undefined;
  for (const [index, next] of queue.entries()) {
    if (index % BATCH === 0) await load(queue.slice(index, index + BATCH));
    // Counted from here, so that compiling a language on the very first run leaves no file waiting.
    beganAt ??= cpuMs();
    if (cpuMs() - beganAt > (next.due === 'stale' ? USUAL.startMs : startMs)) break;
    const { file, verdict } = await judge(next);
    files.set(file.path, file);
    verdicts.set(file.path, verdict);
  }
  return { files, verdicts };
}

function timeFor(files: readonly TrackedFile[], { event, earlier, isTest }: JudgeInput) {
  const isRetrying = files.some(({ path, retried }) => retried !== earlier.get(path)?.retried);
  if (event.kind === 'stop' || isRetrying) return PATIENT;
  // Nothing of a deleted test file can be folded away, and the larger it was, the more its loss matters.
  const lostTests = files.some(({ path, stamp, due }) => stamp === '' && due === 'changed' && isTest(path));
  return lostTests ? { ...PATIENT, startMs: USUAL.startMs } : USUAL;
}
