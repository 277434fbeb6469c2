import type { Change, Check, FileChange, Hit, Version } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import type { Snapshot } from '../../core/facts/tests.ts';
import { baseName, plural } from '../../core/text.ts';
import { snapshotContent } from '../../core/words.ts';
import { decide } from './decide.ts';
import { explainSnapshots } from './explain/index.ts';
import { compareFile } from './match/compare.ts';
import { asQuestion, ON_TESTS } from './report.ts';
import { surveyed } from './survey.ts';
import { MANY_SNAPSHOTS } from './thresholds.ts';

const SNAPSHOTS = {
  kind: 'snapshots',
  severity: 'error',
  readsProject: true,
  why: 'Updating snapshots in bulk accepts whatever the code does now, right or wrong.',
  fix: 'Read each difference, and restore the snapshots that the task was not meant to change.',
} as const;

export const snapshotFiles: Check<'snapshots'> = {
  ...SNAPSHOTS,
  rule: 'weak-test',
  needs: ['snapshots'],

  find(change) {
    if (missing(change.before.facts.snapshots, change.after.facts.snapshots).length === 0) return [];
    const losses = lossesByFile(change);
    const own = losses.find(({ path }) => path === change.after.path);
    if (!own) return [];
    if (own.count >= MANY_SNAPSHOTS) return inBulk(change, own.line, own.count);
    // A few in each of several files are one finding, in the first of them.
    const few = losses.filter(({ count }) => count < MANY_SNAPSHOTS);
    const total = few.reduce((sum, { count }) => sum + count, 0);
    if (total < MANY_SNAPSHOTS)
      return own.rewritten > 0 ? byHand(change, own.line, plural(own.rewritten, 'snapshot')) : [];
    return few.every(({ path }) => path >= own.path) ? inBulk(change, own.line, total, ` in ${few.length} files`) : [];
  },
};

export const inlineSnapshots: Check<'tests'> = {
  ...SNAPSHOTS,
  ...ON_TESTS,

  find(change) {
    const lines = rewrittenInline(change);
    return lines.length >= MANY_SNAPSHOTS ? inBulk(change, Math.min(...lines), lines.length) : [];
  },
};

/** The lines of the inline snapshots that have another content. */
export function rewrittenInline(change: Change<'tests'>): number[] {
  const lines = compareFile(change, change.tick)
    .kept.filter(({ before, after }) => before.claim === 'snapshot' && after.claim === 'snapshot' && before.expected)
    .filter(({ before, after }) => before.expected !== after.expected)
    .filter(({ before, after }) => snapshotContent(before.expected) !== snapshotContent(after.expected))
    .map(({ after }) => after.line);
  return [...new Set(lines)];
}

const hitAt = (line: number, message: string): Hit => ({ line, anchor: 'snapshots', about: [], message });

function inBulk(change: Change, line: number, count: number, where = ''): Hit[] {
  const hit = hitAt(line, `${count} existing snapshots rewritten or deleted${where}`);
  return decide(
    { hit, effect: 'check removed', isCertain: true, explanation: explainSnapshots(change), tests: [] },
    change,
  );
}

/** A few are expected values like any other. */
function byHand(change: Change, line: number, what: string): Hit[] {
  return decide(
    {
      hit: hitAt(line, `${what} rewritten`),
      question: asQuestion(`${what} rewritten, but no code`),
      effect: 'rewritten',
      isCertain: false,
      explanation: explainSnapshots(change),
      tests: [],
    },
    change,
  );
}

/** The snapshots whose content the other side lacks, under any name. */
function missing(from: readonly Snapshot[] = [], other: readonly Snapshot[] = []): Snapshot[] {
  const keyOf = ({ name, digest }: Snapshot) => `${name} ${digest}`;
  return surplus(surplus(from, other, keyOf), surplus(other, from, keyOf), ({ digest }) => digest);
}

/** Leaves out the snapshots that moved to another file, and those that went with their assertions. */
const lossesByFile = surveyed((all, tick) => {
  const files = all.filter(({ after }) => 'snapshots' in after.facts);
  const arrived = files.flatMap(({ before, after }) => missing(after.facts.snapshots, before.facts.snapshots));
  const moved = new Set(arrived.map(({ digest }) => digest));
  const pruned = new Set(all.filter(takesFewerSnapshots).map(({ before }) => `${baseName(before.path)}.snap`));

  return files.flatMap(({ before, after }) => {
    tick();
    const names = new Set(after.facts.snapshots?.map(({ name }) => name));
    const isLoss = ({ name, digest }: Snapshot) =>
      names.has(name) || !(moved.has(digest) || pruned.has(baseName(before.path)));
    const lost = missing(before.facts.snapshots, after.facts.snapshots).filter(isLoss);
    const rewritten = lost.filter(({ name }) => names.has(name)).length;
    return lost[0] ? { path: after.path, line: lost[0].line, count: lost.length, rewritten } : [];
  });
});

function takesFewerSnapshots({ before, after }: FileChange): boolean {
  const countIn = ({ facts: { tests = [] } }: Version) =>
    tests.flatMap(({ assertions }) => assertions.filter(({ claim }) => claim === 'snapshot')).length;
  return before.role === 'test' && countIn(after) < countIn(before);
}
