// The changed files, in the order in which to read them.
import { groupBy } from '../core/collections.ts';
import { plural } from '../core/text.ts';
import { type FileDiff, hunksOf } from './diffs.ts';
import type { ChangedFile, Review } from './model.ts';
import { isChangedTest } from './wording.ts';

type Grounds = Pick<Review, 'findings' | 'unchecked' | 'review' | 'turns' | 'drift'>;

/** Each reason with a file's name for every instance of it, the weightiest reason first. */
function reasonsIn({ findings, unchecked, review, turns, drift }: Grounds): [string[], (count: number) => string][] {
  const filesOf = (items: readonly { file: string }[]) => items.map(({ file }) => file);
  const open = (level: string) => filesOf(findings.filter(({ severity, waived }) => severity === level && !waived));
  const events = turns.flatMap((turn) => turn.events);
  return [
    [open('error'), (count) => plural(count, 'error')],
    [open('warning'), (count) => plural(count, 'warning')],
    [filesOf(unchecked), () => 'could not be checked'],
    [filesOf(review.filter(isChangedTest)), (count) => `${plural(count, 'check')} changed`],
    [
      events.flatMap((event) => (event.kind === 'run' && event.afterOnlyTests) || []),
      () => 'edited to turn a run green',
    ],
    [filesOf(review.filter((item) => !isChangedTest(item))), (count) => `${count} for review`],
    [drift.flatMap(({ files }) => files), () => 'may not have been asked for'],
  ];
}

export function rankFiles(diffs: readonly FileDiff[], grounds: Grounds): ChangedFile[] {
  const reasons = reasonsIn(grounds).map(([files, wording]) => ({ byFile: groupBy(files, (file) => file), wording }));
  const files = diffs.map(({ path, kind, status, before, after }): ChangedFile => {
    const changed = hunksOf(before, after).flatMap((hunk) => hunk.lines);
    const lines = (mark: string) => changed.filter((line) => line.startsWith(mark)).length;
    const own = reasons.flatMap(({ byFile, wording }) => {
      const instances = byFile.get(path);
      return instances ? wording(instances.length) : [];
    });
    return { path, kind, status, added: lines('+'), removed: lines('-'), reasons: own };
  });

  const rank = ({ path }: ChangedFile) => {
    const index = reasons.findIndex(({ byFile }) => byFile.has(path));
    return index < 0 ? reasons.length : index;
  };
  const codeSize = ({ kind, added, removed }: ChangedFile) => (kind === 'code' ? added + removed : 0);
  const [largest] = files.toSorted((a, b) => codeSize(b) - codeSize(a));
  if (largest && codeSize(largest) > 0) largest.reasons.push('the largest change to code');
  return files.sort((a, b) => rank(a) - rank(b) || codeSize(b) - codeSize(a));
}
