import { checkContext } from '../engine/context.ts';
import type { FileVerdict } from '../engine/judge.ts';
import { fileTypeOf } from '../languages/index.ts';
import { cpuMs } from '../workspace/clock.ts';
import { compareWithCommits } from './commits.ts';
import { compareWithDrafts } from './drafts.ts';
import { isDue } from './due.ts';
import { type Library, openLibrary, revisionsOf } from './library.ts';
import { followMoves, vacated } from './moves.ts';
import { disown, keepOwn } from './ownership.ts';
import type { Tracked } from './state.ts';
import { isTest, type Visit } from './visit.ts';

/** `startMs` is how long an event goes on starting files, `totalMs` when it drops the one in hand. */
const USUAL = { parseMs: 300, checkMs: 50, startMs: 150, totalMs: 1000 };
const AT_STOP = { parseMs: 2000, checkMs: 2000, startMs: 2000, totalMs: 2000 };
/** Baselines fetched with one git process: about as many as an event gets through. */
const BATCH = 100;

/** Judges those of these files that are due, as far as time allows. */
export async function examine(visit: Visit, covered: Tracked[]): Promise<FileVerdict[]> {
  const { repo, policy, event, baseline } = visit;
  const { startMs, totalMs, ...limits } = event.kind === 'stop' ? AT_STOP : USUAL;
  const bench = checkContext(repo, policy, { limits: { ...limits, ceiling: cpuMs() + totalMs }, wholeChange: false });

  await followMoves(visit, covered, (files) => revisionsOf(visit, baseline, files));
  const left = vacated(visit);
  for (const file of covered) if (left.has(file.path)) file.pending = file.stale = undefined;
  const present = covered.filter(({ path }) => !left.has(path));
  const library = openLibrary(visit, present, baseline, bench);

  const queue = inOrder(visit, present);
  const verdicts: FileVerdict[] = [];
  let lastStart: number | undefined;
  for (const [index, file] of queue.entries()) {
    if (index % BATCH === 0) await library.load(queue.slice(index, index + BATCH));
    // Counted from here, so that compiling a language on the very first run leaves no file waiting.
    lastStart ??= cpuMs() + startMs;
    verdicts.push(await judgeFile(visit, library, file));
    if (cpuMs() > lastStart) break;
  }
  return verdicts;
}

/** What has just changed comes before what was left over, and that before what might merely be affected. */
function inOrder(visit: Visit, files: readonly Tracked[]): Tracked[] {
  const rank = ({ path, stamp, pending, findings }: Tracked) => {
    if (visit.edited.includes(path)) return 0;
    if (!pending) return findings ? 5 : 6;
    const isUrgent = isTest(visit, path) || fileTypeOf(path)?.manifest;
    return (stamp === visit.earlierStamps.get(path) ? 3 : 1) + (isUrgent ? 0 : 1);
  };
  const ranked = files.filter((file) => isDue(visit, file)).map((file) => ({ file, rank: rank(file) }));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ file }) => file);
}

async function judgeFile(visit: Visit, library: Library, file: Tracked): Promise<FileVerdict> {
  const reading = await library.readingOf(file);
  const verdict: FileVerdict = reading
    ? await library.judge(file, reading)
    : { path: file.path, findings: [], evidence: [], dependsOnOthers: false };
  const isDecided = verdict.evidence.every(({ rule, state }) => rule !== 'weak-test' || state !== 'unknown');
  if (isDecided && isTest(visit, file.origin ?? file.path)) {
    await compareWithCommits(visit, library, file, verdict);
    await compareWithDrafts(visit, library, file, verdict);
  }
  await disown(visit, library, file, verdict.findings);
  keepOwn(visit, file, verdict);
  reading?.release();
  return verdict;
}
