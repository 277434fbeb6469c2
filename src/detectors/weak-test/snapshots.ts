import type { Change, Check, FileChange, Hit } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import type { Snapshot } from '../../core/facts/tests.ts';
import { baseName } from '../../core/text.ts';
import { compareFile } from './compare.ts';
import { remembered } from './match.ts';
import { ON_TESTS } from './report.ts';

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
    if (changedIn(change).length === 0) return [];
    const others = change.others();
    const files = [
      change,
      ...others.filter((other): other is FileChange<'snapshots'> => other.after.path.endsWith('.snap')),
    ];
    const own = stillExpected(change, files, change);
    const [first] = own;
    if (!first || own.length >= MANY) return first ? [hit(first.line, own.length)] : [];
    // A few in each of several files are one finding, in the first of them.
    const few = files
      .map((file) => ({ file, count: stillExpected(file, files, change).length }))
      .filter(({ count }) => count > 0 && count < MANY);
    const total = few.reduce((sum, { count }) => sum + count, 0);
    const isFirst = few.every(({ file }) => file.after.path >= change.after.path);
    return total >= MANY && isFirst ? [hit(first.line, total, ` in ${few.length} files`)] : [];
  },
};

export const inlineSnapshots: Check<'tests'> = {
  ...SNAPSHOTS,
  ...ON_TESTS,

  find(change) {
    const rewritten = compareFile(change, change.tick).kept.filter(
      ({ before, after }) =>
        before.claim === 'snapshot' &&
        after.claim === 'snapshot' &&
        bare(before.expected) !== bare(after.expected) &&
        before.expected,
    );
    const [first] = rewritten;
    const count = new Set(rewritten.map(({ after }) => after.line)).size;
    return first && count >= MANY ? [hit(first.after.line, count)] : [];
  },
};

const bare = (snapshot: string) => snapshot.replace(/\b(?:Object|Array) (?=[{[])|[\s\\]+/g, '');

function hit(line: number, count: number, where = ''): Hit {
  return { line, anchor: 'snapshots', about: [], message: `${count} existing snapshots rewritten or deleted${where}` };
}

/** The snapshots whose content the file no longer has, under any name. */
const changedIn = remembered(({ before, after }: FileChange<'snapshots'>): Snapshot[] => {
  const [olds = [], news = []] = [before.facts.snapshots, after.facts.snapshots];
  const keyOf = ({ name, digest }: Snapshot) => `${name} ${digest}`;
  return surplus(surplus(olds, news, keyOf), surplus(news, olds, keyOf), ({ digest }) => digest);
});

/** Leaves out those that moved to another file, and those that went with their test, which is another finding or none. */
function stillExpected(
  file: FileChange<'snapshots'>,
  files: readonly FileChange<'snapshots'>[],
  change: Change<'snapshots'>,
): Snapshot[] {
  change.tick();
  const names = new Set(file.after.facts.snapshots?.map(({ name }) => name));
  const changed = changedIn(file);
  if (changed.every(({ name }) => names.has(name))) return changed;
  const moved = new Set(
    files.flatMap((other) => changedIn({ before: other.after, after: other.before }).map(({ digest }) => digest)),
  );
  const tests = change.others().find(({ before }) => `${baseName(before.path)}.snap` === baseName(file.before.path));
  const lostChecks = tests && count(tests.before.text) - count(tests.after.text);
  return changed.filter(({ name, digest }) => names.has(name) || !(moved.has(digest) || (lostChecks ?? 0) > 0));
}

const count = (text: string) => text.split('Snapshot(').length;
