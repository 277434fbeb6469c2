import { fileTypeOf } from '../../languages/index.ts';
import { cpuMs } from '../../workspace/clock.ts';
import type { Content } from '../../workspace/files.ts';
import { type Bench, checksInForce } from '../engine/bench.ts';
import { isWorthReading } from '../engine/coverage.ts';
import { onDemand } from '../engine/demand.ts';
import { type FileVerdict, judge } from '../engine/judge.ts';
import { type Reading, type Revision, read } from '../engine/reading.ts';
import { compareWithDrafts, type Judged } from './drafts.ts';
import { followMoves, vacated } from './moves.ts';
import { disown, keepOwn } from './ownership.ts';
import type { Tracked } from './state.ts';
import { displace, isTest, type Visit } from './visit.ts';

/** `startMs` is how long an event goes on starting files, `totalMs` when it drops the one in hand. */
const USUAL = { parseMs: 300, checkMs: 50, startMs: 150, totalMs: 1000 };
const AT_STOP = { parseMs: 2000, checkMs: 2000, startMs: 2000, totalMs: 2000 };
/** Baselines fetched with one git process: about as many as an event gets through. */
const BATCH = 100;

/** Judges those of these files that are due, as far as time allows. */
export async function examine(visit: Visit, covered: Tracked[]): Promise<FileVerdict[]> {
  const { repo, terms, event } = visit;
  const { startMs, totalMs, ...limits } = event.kind === 'stop' ? AT_STOP : USUAL;
  const checks = checksInForce(terms, { review: false });
  const bench: Bench = { repo, terms, checks, limits: { ...limits, ceiling: cpuMs() + totalMs } };

  await followMoves(visit, covered, (files) => revisionsOf(visit, files));
  const left = vacated(visit);
  for (const file of covered) if (left.has(file.path)) file.pending = file.stale = undefined;
  const present = covered.filter(({ path }) => !left.has(path));
  const { readings, load } = library(visit, bench);
  const wholeChange = onDemand(() => load(present));

  const queue = inOrder(visit, present);
  const verdicts: FileVerdict[] = [];
  let lastStart: number | undefined;
  for (const [index, file] of queue.entries()) {
    if (index % BATCH === 0) await load(queue.slice(index, index + BATCH));
    // Counted from here, so that compiling a language on the very first run leaves no file waiting.
    lastStart ??= cpuMs() + startMs;
    const reading = readings.get(file.path);
    const others = () => wholeChange().filter((other) => other !== reading);
    const verdict = reading ? await judgeFile(visit, { file, reading, others, bench }) : unchanged(file);
    keepOwn(file, verdict);
    verdicts.push(verdict);
    if (cpuMs() > lastStart) break;
  }
  return verdicts;
}

/** What has changed comes before what might merely be affected, so that neither can starve the other for long. */
function inOrder(visit: Visit, files: readonly Tracked[]): Tracked[] {
  const rank = ({ path, pending, findings }: Tracked) => {
    if (!pending) return findings ? 3 : 4;
    return visit.edited.includes(path) ? 0 : isTest(visit, path) || fileTypeOf(path)?.manifest ? 1 : 2;
  };
  return files.filter(({ pending, stale }) => pending || stale).sort((a, b) => rank(a) - rank(b));
}

/** The event's readings, by path. A file that is as in the baseline has none. */
function library(visit: Visit, bench: Bench) {
  const readings = new Map<string, Reading>();
  const load = async (files: readonly Tracked[]) => {
    const unread = files.filter(({ path }) => !readings.has(path));
    for (const revision of await revisionsOf(visit, unread)) {
      // A file that is back at its baseline can still have lost tests that the agent committed to it.
      const mayHaveLost = visit.baseline.view.has(revision.path) && isTest(visit, revision.path);
      if (isWorthReading(revision) || (mayHaveLost && revision.before === revision.after)) {
        readings.set(revision.path, await read(revision, bench));
      }
    }
    return [...readings.values()];
  };
  return { readings, load };
}

async function revisionsOf({ baseline, content }: Visit, files: readonly Tracked[]): Promise<Revision[]> {
  const befores = await baseline.read(files.map(({ path, origin }) => origin ?? path));
  return files.map(({ path, origin = path }, index) => ({
    path,
    origin,
    before: befores[index] ?? null,
    after: content(path),
    recall: baseline.recallFor(origin),
  }));
}

function unchanged(file: Tracked): FileVerdict {
  displace(file, { draftsOnly: true });
  file.drafts = undefined;
  return { path: file.path, findings: [], evidence: [], dependsOnOthers: false };
}

async function judgeFile(visit: Visit, subject: Omit<Judged, 'readAs'>): Promise<FileVerdict> {
  const { file, reading, others, bench } = subject;
  const readAs = async (after: Content) => {
    const [revision] = await revisionsOf(visit, [file]);
    return read({ ...(revision as Revision), after }, bench);
  };
  const { before, after } = reading;
  const isUnchanged = before.text === after.text && before.exists === after.exists && before.path === after.path;
  const verdict = await judge(reading, others, isUnchanged ? { ...bench, checks: [] } : bench);
  await compareWithDrafts(visit, { ...subject, readAs }, verdict);
  await disown(visit, { ...subject, readAs }, verdict.findings);
  reading.release();
  return verdict;
}
