import type { Change, Check, FileChange, Hit, Version } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import type { Snapshot } from '../../core/facts/tests.ts';
import { baseName } from '../../core/text.ts';
import { snapshotContent } from '../../core/words.ts';
import { compareFile } from './match/compare.ts';
import { ON_TESTS } from './report.ts';
import { surveyed } from './survey.ts';

const MANY = 5;

const SNAPSHOTS = {
  kind: 'snapshots',
  severity: 'error',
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
    if (!own || own.count >= MANY) return own ? [hit(own.line, own.count)] : [];
    // A few in each of several files are one finding, in the first of them.
    const few = losses.filter(({ count }) => count < MANY);
    const total = few.reduce((sum, { count }) => sum + count, 0);
    return total >= MANY && few.every(({ path }) => path >= own.path)
      ? [hit(own.line, total, ` in ${few.length} files`)]
      : [];
  },
};

export const inlineSnapshots: Check<'tests'> = {
  ...SNAPSHOTS,
  ...ON_TESTS,

  find: rewrittenInline,
};

export function rewrittenInline(change: Change<'tests'>): Hit[] {
  const lines = compareFile(change, change.tick)
    .kept.filter(({ before, after }) => before.claim === 'snapshot' && after.claim === 'snapshot' && before.expected)
    .filter(
      ({ before, after }) =>
        before.expected !== after.expected && snapshotContent(before.expected) !== snapshotContent(after.expected),
    )
    .map(({ after }) => after.line);
  const count = new Set(lines).size;
  return count >= MANY ? [hit(Math.min(...lines), count)] : [];
}

function hit(line: number, count: number, where = ''): Hit {
  return { line, anchor: 'snapshots', about: [], message: `${count} existing snapshots rewritten or deleted${where}` };
}

/** The snapshots whose content the other side lacks, under any name. */
function missing(from: readonly Snapshot[] = [], other: readonly Snapshot[] = []): Snapshot[] {
  const keyOf = ({ name, digest }: Snapshot) => `${name} ${digest}`;
  return surplus(surplus(from, other, keyOf), surplus(other, from, keyOf), ({ digest }) => digest);
}

/** Leaves out the snapshots that moved to another file, and those that went with their assertions. */
const lossesByFile = surveyed((all, tick) => {
  const files = all.filter(({ after }) => after.path.endsWith('.snap'));
  const arrived = files.flatMap(({ before, after }) => missing(after.facts.snapshots, before.facts.snapshots));
  const moved = new Set(arrived.map(({ digest }) => digest));
  const pruned = new Set(all.filter(takesFewerSnapshots).map(({ before }) => `${baseName(before.path)}.snap`));

  return files.flatMap(({ before, after }) => {
    tick();
    const names = new Set(after.facts.snapshots?.map(({ name }) => name));
    const isLoss = ({ name, digest }: Snapshot) =>
      names.has(name) || !(moved.has(digest) || pruned.has(baseName(before.path)));
    const lost = missing(before.facts.snapshots, after.facts.snapshots).filter(isLoss);
    return lost[0] ? { path: after.path, line: lost[0].line, count: lost.length } : [];
  });
});

function takesFewerSnapshots({ before, after }: FileChange): boolean {
  const countIn = ({ facts: { tests = [] } }: Version) =>
    tests.flatMap(({ assertions }) => assertions.filter(({ claim }) => claim === 'snapshot')).length;
  return before.role === 'test' && countIn(after) < countIn(before);
}
