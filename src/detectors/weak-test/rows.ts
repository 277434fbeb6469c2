import { overlap, surplus } from '../../core/collections.ts';
import type { Row, Test } from '../../core/facts/tests.ts';
import { Matching, type Pair } from './match.ts';
import { rowWords } from './stand-ins.ts';

/** The rows that a table no longer has, beyond those that were rewritten. */
export function lostRows({ before, after }: Pair<Test>): readonly Row[] {
  if (!before.rows || !after.rows || before.rows.length <= after.rows.length) return [];
  if (after.hiddenRows && !before.hiddenRows) return [];
  return pairRows({ before, after }).before;
}

/** Pairs each row that changed with what it most likely became. */
export function pairRows({ before, after }: Pair<Test>): Matching<Row> {
  const [olds, news] = [before.rows ?? [], after.rows ?? []];
  const valuesOf = ({ values }: Row) => values;
  return new Matching(surplus(olds, news, valuesOf), surplus(news, olds, valuesOf), rowWords, () => {})
    .byKey(({ text }) => text)
    .byLikeness((old, now) => 1 + overlap(rowWords(old), rowWords(now)));
}
