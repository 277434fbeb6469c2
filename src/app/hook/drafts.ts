import type { FileChange, Traced } from '../../core/check.ts';
import type { Test } from '../../core/facts/tests.ts';
import { addedTests } from '../../detectors/weak-test/index.ts';
import { tick } from '../../workspace/clock.ts';
import type { Content } from '../../workspace/files.ts';
import type { Bench } from '../engine/bench.ts';
import { type FileVerdict, judge, type Others } from '../engine/judge.ts';
import type { Reading } from '../engine/reading.ts';
import { committed } from '../engine/review.ts';
import { openBaseline } from './baseline.ts';
import type { Tracked } from './state.ts';
import { displace, sketch, type Visit } from './visit.ts';

/** Earlier forms of the tests that a file's baseline lacks. No diff against HEAD shows one of these being weakened. */
interface Drafts {
  /** As the agent committed them. */
  committed: Test[];
  /** As they were at the first shell command after they were written. */
  run: Test[];
  /** As they are now, having met no shell command yet. */
  unrun: Test[];
}

/** A file that has just been judged. */
export interface Judged {
  file: Tracked;
  reading: Reading;
  others: Others;
  bench: Bench;
  /** The same file against the same baseline, with another text. */
  readAs(content: Content): Promise<Reading>;
}

const NONE: Drafts = { committed: [], run: [], unrun: [] };

/** Adds what the file's new tests have lost since their drafts to its verdict, and keeps the forms of newer ones. */
export async function compareWithDrafts(visit: Visit, judged: Judged, verdict: FileVerdict): Promise<void> {
  const { file, reading } = judged;
  const isDecided = ({ rule, state }: FileVerdict['evidence'][number]) => rule !== 'weak-test' || state !== 'unknown';
  if (reading.after.role !== 'test' || !reading.supplies('tests') || !verdict.evidence.every(isDecided)) return;
  const added = addedIn(reading);
  const isCommitted = visit.baseline.view.has(file.path);
  if (added.length === 0 && !file.drafts && !isCommitted && !file.inherited) return;

  const key = JSON.stringify(['drafts', visit.session.id, reading.before.path, sketch(reading.before.text)]);
  const drafts = await recall(visit, judged, visit.cache.get<Drafts>(key));
  let errors = isCommitted ? await lossesSince(drafts.committed, added, judged, verdict) : [];
  if (file.committed) {
    const [text = null] = await committed(visit.repo, visit.session.history.head?.commit)([file.path]);
    const atHead = addedIn(await judged.readAs(text));
    // A commit moves the mark up, never down, unless it takes back an earlier one.
    if (errors.length === 0 || visit.movement.reverted) drafts.committed = atHead;
    else drafts.committed.push(...newTo(drafts.committed, atHead, reading));
    errors = await lossesSince(drafts.committed, added, judged, verdict);
  }
  const warnings = await lossesSince(drafts.run, added, judged, verdict);
  addTo(verdict, [...errors, ...warnings.map((finding): Traced => ({ ...finding, severity: 'warning' }))]);

  drafts.unrun = newTo(drafts.run, added, reading);
  const isEmpty = drafts.committed.length + drafts.run.length + drafts.unrun.length === 0;
  if (!isEmpty || file.committed) visit.cache.set(key, drafts);
  file.drafts = isEmpty ? undefined : visit.event.kind === 'shell' ? 'run' : 'unrun';
}

async function recall(visit: Visit, { file, reading, readAs }: Judged, stored: Drafts | undefined): Promise<Drafts> {
  const { committed, run, unrun } = stored ?? NONE;
  const isUndone = reading.before.text === reading.after.text && reading.before.exists === reading.after.exists;
  if (stored && file.drafts && !isUndone) {
    return { committed, run: file.drafts === 'run' ? [...run, ...unrun] : run, unrun: [] };
  }
  // Findings that go because their drafts did have not been repaired.
  if (!stored || isUndone) displace(file, { draftsOnly: true });
  // Someone else's uncommitted tests have had their run.
  const inherited = isUndone ? undefined : await inheritedText(visit, file, reading);
  return { committed: [...committed], run: inherited ? addedIn(await readAs(inherited)) : [], unrun: [] };
}

/** Only while the baseline is what it was then: otherwise the copy also differs by what has arrived since. */
async function inheritedText({ repo, cache }: Visit, { inherited }: Tracked, { before }: Reading) {
  if (!inherited) return undefined;
  const [then] = await openBaseline(repo, cache, undefined, new Map([[before.path, inherited.baseline]])).read([
    before.path,
  ]);
  return (then ?? '') === before.text ? cache.get<Content>(inherited.key) : undefined;
}

function addedIn(change: FileChange): Test[] {
  const hasTests = change.before.facts.tests && change.after.facts.tests;
  return hasTests ? addedTests(change as FileChange<'tests'>, tick) : [];
}

/** The change from earlier forms of tests to their present ones, as if nothing else were in the file. */
function between(earlier: Test[], present: Test[], reading: Reading): Reading {
  return {
    ...reading,
    before: { ...reading.before, role: 'test', exists: true, facts: { tests: earlier } },
    after: { ...reading.after, facts: { tests: present } },
    supplies: (fact) => fact === 'tests',
  };
}

function newTo(earlier: Test[], present: Test[], reading: Reading): Test[] {
  return earlier.length === 0 ? present : addedIn(between(earlier, present, reading));
}

async function lossesSince(earlier: Test[], present: Test[], { reading, others, bench }: Judged, verdict: FileVerdict) {
  if (earlier.length === 0) return [];
  const checks = bench.checks.filter(({ rule, needs }) => rule === 'weak-test' && needs.includes('tests'));
  const draft = await judge(between(earlier, present, reading), others, { ...bench, checks });
  verdict.evidence.push(...draft.evidence);
  verdict.dependsOnOthers ||= draft.dependsOnOthers;
  return draft.findings;
}

/** One cause gives one finding: what the comparison with the baseline has said of a test stands. */
function addTo(verdict: FileVerdict, findings: readonly Traced[]): void {
  for (const finding of findings) {
    const isSame = ({ fingerprint, kind, line, about }: Traced) =>
      fingerprint === finding.fingerprint ||
      (kind === finding.kind && line === finding.line) ||
      (kind !== finding.kind && about !== undefined && about.join() === finding.about?.join());
    const rival = verdict.findings.findIndex(isSame);
    const yields = verdict.findings[rival]?.severity === 'warning' && finding.severity === 'error';
    if (rival < 0) verdict.findings.push({ ...finding, draft: true });
    else if (yields) verdict.findings[rival] = { ...finding, draft: true };
  }
}
