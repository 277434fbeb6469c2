import type { Traced } from '../../core/check.ts';
import { roleOf } from '../../core/roles.ts';
import { fileTypeOf } from '../../languages/index.ts';
import { cpuMs } from '../../workspace/clock.ts';
import type { Content } from '../../workspace/files.ts';
import { type Bench, checksInForce } from '../engine/bench.ts';
import { isCovered, isWorthReading } from '../engine/coverage.ts';
import { onDemand } from '../engine/demand.ts';
import { type FileVerdict, judge } from '../engine/judge.ts';
import { type Reading, type Revision, read } from '../engine/reading.ts';
import { compareWithDrafts, type Judged } from './drafts.ts';
import { followMoves, vacated } from './moves.ts';
import type { Tracked } from './state.ts';
import { displace, type Visit } from './visit.ts';

export interface Examination {
  /** Fingerprints of findings that are in the code but not the agent's to repair. */
  lingering: Set<string>;
  timeouts: number;
  /** For the log. */
  notes: string[];
}

/** `startMs` is how long an event goes on starting files, `totalMs` when it drops the one in hand. */
const USUAL = { parseMs: 300, checkMs: 50, startMs: 150, totalMs: 1000 };
const AT_STOP = { parseMs: 2000, checkMs: 2000, startMs: 2000, totalMs: 2000 };
/** Baselines fetched with one git process: about as many as an event gets through. */
const BATCH = 100;

/** Judges the files that are due, as far as time allows. `first` go before all others. */
export async function examine(visit: Visit, first: readonly string[]): Promise<Examination> {
  const { repo, terms, event, files } = visit;
  const examination: Examination = { lingering: new Set(), timeouts: 0, notes: [] };
  const checks = checksInForce(terms, { review: false });
  const covered = [...files.values()].filter((file) => {
    if (!file.ignored && isCovered(file.path, terms.config, checks)) return true;
    displace(file);
    Object.assign(file, { pending: undefined, findings: undefined, unknown: undefined });
    return false;
  });
  markDue(visit, covered);
  if (!covered.some(({ pending }) => pending)) return examination;

  const { startMs, totalMs, ...limits } = event.kind === 'stop' ? AT_STOP : USUAL;
  const began = cpuMs();
  const bench: Bench = { repo, terms, checks, limits: { ...limits, ceiling: began + totalMs } };
  await followMoves(visit, covered, (some) => revisionsOf(visit, some));
  const left = vacated(visit);
  for (const file of covered) if (left.has(file.path)) file.pending = undefined;
  const present = covered.filter(({ path }) => !left.has(path));

  const readings = new Map<string, Reading>();
  const readAll = async (some: readonly Tracked[]) => {
    const unread = some.filter(({ path }) => !readings.has(path));
    for (const revision of await revisionsOf(visit, unread)) {
      // A file that is back at its baseline can still have lost what the agent committed to it.
      if (isWorthReading(revision) || (visit.baseline.view.has(revision.path) && isTest(visit, revision.path)))
        readings.set(revision.path, await read(revision, bench));
    }
    return [...readings.values()];
  };
  const wholeChange = onDemand(() => readAll(present));

  const rank = ({ path }: Tracked) =>
    first.includes(path) ? 0 : isTest(visit, path) || fileTypeOf(path)?.manifest ? 1 : 2;
  const queue = present.filter(({ pending }) => pending).sort((a, b) => rank(a) - rank(b));
  for (const [index, file] of queue.entries()) {
    if (index > 0 && cpuMs() - began > startMs) break;
    if (index % BATCH === 0) await readAll(queue.slice(index, index + BATCH));
    const reading = readings.get(file.path);
    const others = () => wholeChange().filter((other) => other !== reading);
    const verdict = reading ? await judgeFile(visit, { file, reading, others, bench }) : unchanged(file);
    record(file, verdict, examination);
  }
  return examination;
}

/** Adds committed tests, the files whose verdict the changed ones could affect, and at Stop those that have none. */
function markDue(visit: Visit, covered: readonly Tracked[]): void {
  const isStop = visit.event.kind === 'stop';
  for (const file of covered) {
    if (visit.event.kind === 'shell') file.drafts &&= 'run';
    const isOwnCommit = visit.movement.committed.has(file.path) && visit.baseline.view.has(file.path);
    if (isOwnCommit && isTest(visit, file.path)) file.pending = file.committed = true;
  }
  const anyChanged = covered.some(({ pending }) => pending);
  for (const file of covered) {
    const isAffected = file.dependent && (isStop || (anyChanged && isTest(visit, file.origin ?? file.path)));
    if (isAffected || (isStop && file.unknown)) file.pending = true;
  }
}

function isTest({ terms }: Visit, path: string): boolean {
  return roleOf(path, terms.config.tests) === 'test';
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
  const readAs = async (after: Content) =>
    read({ ...((await revisionsOf(visit, [file]))[0] as Revision), after }, bench);
  const verdict = await judge(reading, others, bench);
  await compareWithDrafts(visit, { ...subject, readAs }, verdict);
  await disown(visit, { ...subject, readAs }, verdict.findings);
  reading.release();
  return verdict;
}

/** Of findings not seen before, sets aside those that the file already had when someone else left it. */
async function disown(visit: Visit, { file, others, bench, readAs }: Judged, findings: readonly Traced[]) {
  const own = new Set(file.findings?.map(({ fingerprint }) => fingerprint));
  const disowned = new Set(file.disowned);
  const isNew = ({ fingerprint }: Traced) => !own.has(fingerprint) && !disowned.has(fingerprint);
  const inherited = file.inherited && findings.some(isNew) ? visit.cache.get<Content>(file.inherited) : undefined;
  if (inherited !== undefined) {
    const isAsLeft = inherited === visit.content(file.path);
    const theirs = isAsLeft ? findings : (await judge(await readAs(inherited), others, bench)).findings;
    for (const { fingerprint } of theirs) disowned.add(fingerprint);
  }
  file.disowned = [...disowned].filter((fingerprint) => !own.has(fingerprint));
}

function record(file: Tracked, { findings, evidence, dependsOnOthers }: FileVerdict, examination: Examination): void {
  const found = new Set(findings.map(({ fingerprint }) => fingerprint));
  const unknowns = evidence.filter(({ state }) => state === 'unknown');
  const disowned = new Set(file.disowned?.filter((fingerprint) => unknowns.length > 0 || found.has(fingerprint)));
  // What could not be checked stays as it was.
  const undecided = (file.findings ?? []).filter(
    ({ rule, fingerprint }) => !found.has(fingerprint) && unknowns.some((unknown) => unknown.rule === rule),
  );
  const open = [...findings.filter(({ fingerprint, waived }) => !waived && !disowned.has(fingerprint)), ...undecided];
  const isBroken = findings.some(({ rule }) => rule === 'syntax');

  file.findings = open.length > 0 ? open : undefined;
  file.disowned = disowned.size > 0 ? [...disowned] : undefined;
  file.unknown = isBroken ? undefined : unknowns[0]?.reason;
  file.dependent = dependsOnOthers || undefined;
  file.pending = undefined;
  file.committed = undefined;

  for (const fingerprint of found) examination.lingering.add(fingerprint);
  if (unknowns.some(({ cause }) => cause === 'time')) examination.timeouts++;
  if (file.unknown) examination.notes.push(`${file.path}: unknown: ${file.unknown}`);
}
