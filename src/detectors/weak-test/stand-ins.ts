import type { Assertion, Row, Test } from '../../core/facts/tests.ts';
import { literalsIn, wordsIn } from '../../core/words.ts';
import { coverage, remembered } from './match.ts';
import { wordsOf } from './pair-tests.ts';
import { BROAD, EXACT, hasSameSubject, isPartOf, PARTIAL, rankOf, truthOf } from './strength.ts';

export const assertionWords = remembered(
  ({ subject, expected }: Assertion) => new Set(wordsIn(`${subject} ${expected}`)),
);
export const rowWords = remembered(({ values }: Row) => new Set(wordsIn(values)));

/** Whether a new or rewritten assertion of the same test does the work of a lost one too. */
export function absorbs(now: Assertion, lost: Assertion): boolean {
  if (now.vacuous) return false;
  const [was, is] = [rankOf(lost), rankOf(now)];
  const repeatsValue = lost.expected !== '' && coverage(wordsIn(lost.expected), assertionWords(now)) === 1;
  if (isPartOf(lost, now)) {
    const namesMember = assertionWords(now).has(wordsIn(lost.subject).at(-1) ?? '');
    return (
      is === EXACT ||
      (now.claim === 'throws' && now.expected !== '') ||
      (is >= PARTIAL && (repeatsValue || namesMember))
    );
  }
  if (hasSameSubject(lost, now))
    return (repeatsValue && is >= Math.min(was, PARTIAL)) || (was < is && (is === EXACT || was <= BROAD));
  // To check a part is to check that its owner is there.
  if (isPartOf(now, lost))
    return was <= BROAD || (is >= PARTIAL && (repeatsValue || (is === EXACT && Boolean(lost.ofSize))));
  if (isAboutError(lost) && (now.claim === 'throws' || isAboutError(now)))
    return (
      repeatsValue ||
      was <= BROAD ||
      truthOf(lost) !== undefined ||
      (now.claim === 'throws' && now.expected.startsWith('/'))
    );
  // As `expect([a, b]).toEqual([1, 2])` does.
  const isGathered =
    now.subject.length > lost.subject.length && coverage(wordsIn(lost.subject), assertionWords(now)) === 1;
  return isGathered && is >= PARTIAL && (repeatsValue || now.claim === 'snapshot');
}

function isAboutError({ written }: Assertion): boolean {
  return (
    written.endsWith('.getMessage()') ||
    /^\(?(?:e|ex|err|npe|iae|ioe|expected|\w*(?:rror|xception|hrown|hrew|aught)\w*)\b/.test(written)
  );
}

/** Whether a call of unknown code is given all that a lost assertion was, as a helper from another file would be. */
export function isHandedTo(call: string, lost: Assertion): boolean {
  // Code that throws fails its test without being told to.
  if (lost.claim === 'throws') return lost.negated && call === lost.subject;
  const given = new Set(wordsIn(call));
  const expected = wordsIn(lost.expected);
  const isLogging = /^(?:console|System|print|log|fmt\.|t\.Log)/.test(call);
  return (
    !isLogging &&
    expected.length > 0 &&
    coverage(expected, given) === 1 &&
    coverage(wordsIn(lost.subject), given) >= 0.6
  );
}

/** A test that runs over a table, with the rows that are new to it. */
export interface GrownTable {
  test: Test;
  rows: readonly Row[];
}

const tableWords = remembered(
  (test: Test) =>
    new Set([...wordsOf(test), ...test.assertions.flatMap((assertion) => [...assertionWords(assertion)])]),
);

/** Whether a lost assertion of `test` has become a row of the table. */
export function isRowOf({ test: table, rows }: GrownTable, lost: Assertion, test: Test): boolean {
  const body = tableWords(table);
  const values = literalsIn(`${lost.subject} ${lost.ofSize && lost.expected === '0' ? '' : lost.expected}`).filter(
    (word) => !body.has(word) && word !== 'true' && word !== 'false',
  );
  const names = [...assertionWords(lost)].filter((word) => !values.includes(word));
  if (table.hiddenRows && rows.length === 0) return coverage(names, body) >= 0.75;
  return rows.some((row) => {
    const cells = rowWords(row);
    const both = { has: (word: string) => cells.has(word) || body.has(word) };
    // An assertion with no values of its own is told from its siblings by the rest of its test.
    const isOwnRow =
      values.length > 0 || coverage(wordsOf(test), both) >= 0.75 || names.some((word) => cells.has(word));
    return isOwnRow && coverage(values, cells) === 1 && coverage(names, both) >= 0.5;
  });
}
