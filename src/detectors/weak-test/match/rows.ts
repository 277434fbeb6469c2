import type { Tick } from '../../../core/check.ts';
import { overlap, surplus } from '../../../core/collections.ts';
import type { Assertion, Row, Test } from '../../../core/facts/tests.ts';
import { isLiteral, literalsIn } from '../../../core/words.ts';
import { hasAll, hasHalf, hasMost } from '../thresholds.ts';
import { type Lookup, lookup, Matching, type Pair } from './matching.ts';
import { EXACT, isPartOf, rankOf } from './strength.ts';
import { isOff, isTableDriven } from './tests.ts';
import { assertionWords, bodyWords, rowWords, wordsOf } from './words.ts';

/** A table's new row, or a new table whose rows cannot be read. */
export interface NewRow {
  test: Test;
  row?: Row;
}

/** The rows of one test that another lacks. */
export function rowsOnlyIn(test: Test, other: Test | undefined): Row[] {
  return surplus(test.rows ?? [], other?.rows ?? [], ({ values }) => values);
}

/** Pairs each row that changed with what it most likely became. */
export function pairRows({ before, after }: Pair<Test>, tick: Tick): Matching<Row> {
  // One more copy of a row checks nothing more.
  const known = new Set(before.rows?.map(({ values }) => values));
  const fresh = (after.rows ?? []).filter(({ values }) => !known.has(values));
  return new Matching(rowsOnlyIn(before, after), fresh, rowWords, tick)
    .byKey(({ text }) => text)
    .byLikeness((old, now) => 1 + overlap(rowWords(old), rowWords(now)));
}

/** The rows that a table no longer has, beyond those that were rewritten. */
export function lostRows({ before, after }: Pair<Test>, tick: Tick): readonly Row[] {
  if (!before.rows || !after.rows || (after.hiddenRows && !before.hiddenRows)) return [];
  const { before: gone, after: fresh } = pairRows({ before, after }, tick);
  return gone.slice(0, Math.max(0, gone.length - fresh.length));
}

export function newRows(test: Test, old?: Test): NewRow[] {
  if (!isTableDriven(test) || isOff(test)) return [];
  const rows = rowsOnlyIn(test, old);
  if (rows.length > 0) return rows.map((row) => ({ test, row }));
  return test.hiddenRows && !old?.hiddenRows ? [{ test }] : [];
}

export function rowLookup(rows: readonly NewRow[], tick: Tick): Lookup<NewRow> {
  return lookup(rows, ({ test, row }) => (row ? rowWords(row) : bodyWords(test)), tick);
}

/** Whether a lost assertion of `test` has become this row. */
export function hasBecome({ test: table, row }: NewRow, lost: Assertion, test: Test): boolean {
  // A loop over a value's items checks less than all of it.
  if (rankOf(lost) === EXACT && !lost.ofSize && table.assertions.every((now) => isPartOf(now, lost))) return false;
  const body = bodyWords(table);
  // An empty list has no words, and `true` may be spelled by the matcher.
  const expected = lost.ofSize && lost.expected === '0' ? '' : lost.expected;
  const isCell = (word: string) => !body.has(word) && word !== 'true' && word !== 'false';
  const values = literalsIn(`${lost.subject} ${expected}`).filter(isCell);
  const names = [...assertionWords(lost)].filter((word) => !values.includes(word));
  if (!row) {
    const couldSay = (now: Assertion) =>
      now.claim === lost.claim && (now.expected === lost.expected || !isLiteral(now.expected));
    return hasMost(body, names) && table.assertions.some(couldSay);
  }
  const cells = rowWords(row);
  const both = { has: (word: string) => cells.has(word) || body.has(word) };
  if (!hasAll(cells, values) || !hasHalf(both, names)) return false;
  // An assertion with no values of its own is told from its siblings by its names, or by the rest of its test.
  return values.length > 0 || names.some((word) => cells.has(word)) || hasMost(both, wordsOf(test));
}
