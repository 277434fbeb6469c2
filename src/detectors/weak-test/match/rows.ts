import type { Tick } from '../../../core/check.ts';
import { overlap, surplus } from '../../../core/collections.ts';
import type { Assertion, Row, Test } from '../../../core/facts/tests.ts';
import { isLiteral, literalsIn } from '../../../core/words.ts';
import { coverage, Matching, type Pair } from './matching.ts';
import { isOff } from './tests.ts';
import { assertionWords, bodyWords, rowWords, wordsOf } from './words.ts';

/** A test that runs over a table, with the rows that are new to it. */
export interface GrownTable {
  test: Test;
  rows: readonly Row[];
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

export function grownTable(test: Test, old?: Test): GrownTable[] {
  if ((!test.rows && !test.hiddenRows) || isOff(test)) return [];
  const rows = rowsOnlyIn(test, old);
  return rows.length > 0 || (test.hiddenRows && !old?.hiddenRows) ? [{ test, rows }] : [];
}

/** Whether a lost assertion of `test` has become a row of the table. */
export function isRowOf({ test: table, rows }: GrownTable, lost: Assertion, test: Test): boolean {
  const body = bodyWords(table);
  // An empty list has no words, and `true` may be spelled by the matcher.
  const expected = lost.ofSize && lost.expected === '0' ? '' : lost.expected;
  const isCell = (word: string) => !body.has(word) && word !== 'true' && word !== 'false';
  const values = literalsIn(`${lost.subject} ${expected}`).filter(isCell);
  const names = [...assertionWords(lost)].filter((word) => !values.includes(word));
  if (rows.length === 0) {
    const couldSay = (now: Assertion) =>
      now.claim === lost.claim && (now.expected === lost.expected || !isLiteral(now.expected));
    return coverage(names, body) >= 0.75 && table.assertions.some(couldSay);
  }
  return rows.map(rowWords).some((cells) => {
    const both = { has: (word: string) => cells.has(word) || body.has(word) };
    if (coverage(values, cells) < 1 || coverage(names, both) < 0.5) return false;
    // An assertion with no values of its own is told from its siblings by its names, or by the rest of its test.
    return values.length > 0 || names.some((word) => cells.has(word)) || coverage(wordsOf(test), both) >= 0.75;
  });
}
