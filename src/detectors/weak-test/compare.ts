import type { FileChange, Tick } from '../../core/check.ts';
import { groupBy, overlap, surplus } from '../../core/collections.ts';
import type { Assertion, Test } from '../../core/facts/tests.ts';
import { coverage, Matching, type Pair } from './match.ts';
import { pairTests, wordsOf } from './pair-tests.ts';
import { absorbs, assertionWords, type GrownTable, isRowOf } from './stand-ins.ts';
import { hasSameSubject, isPartOf, rankOf } from './strength.ts';

/** An assertion, and the test that it is in. */
export interface Held {
  test: Test;
  assertion: Assertion;
}

/** An assertion and its successor. */
export interface Kept extends Pair<Assertion> {
  tests: Pair<Test>;
}

/** What became of the tests of a file, and of their assertions. */
export interface Comparison {
  pairs: Pair<Test>[];
  removed: readonly Test[];
  added: readonly Test[];
  kept: Kept[];
  /** Those of removed tests too. */
  lost: Held[];
  gained: Held[];
}

const claimOf = ({ claim, negated, ofSize, expected }: Assertion) => `${claim} ${negated} ${!ofSize} ${expected}`;
const contentOf = (assertion: Assertion) => `${assertion.subject} ${claimOf(assertion)}`;
const spellingOf = (assertion: Assertion) => `${assertion.written} ${claimOf(assertion)}`;

export function isOff({ modifiers }: Test): boolean {
  return modifiers.some(({ effect, condition }) => (effect === 'skip' || effect === 'fails') && !condition);
}

const comparisons = new WeakMap<readonly Test[], { before: readonly Test[]; comparison: Comparison }>();

/** Compares the two sides of one file, once for all checks. */
export function compareFile(change: FileChange<'tests'>, tick: Tick): Comparison {
  const [before, after] = [change.before.facts.tests, change.after.facts.tests];
  const known = comparisons.get(after);
  if (known?.before === before) return known.comparison;
  const comparison = compare(before, after, [], tick);
  comparisons.set(after, { before, comparison });
  return comparison;
}

/** `foreign` are the tests that other files gained, which can explain a loss here. */
export function compare(
  before: readonly Test[],
  after: readonly Test[],
  foreign: readonly Test[],
  tick: Tick,
): Comparison {
  const local = pairTests(before, after, tick);
  const departed = pairTests(
    local.before.filter(({ kind }) => kind === 'test'),
    foreign.filter(({ kind }) => kind === 'test'),
    tick,
  );
  const arrived = new Set(departed.pairs.flatMap(({ before, after }) => [before, after]));
  const pairs = [...local.pairs, ...departed.pairs];
  const removed = local.before.filter((test) => !arrived.has(test));
  const newcomers = [...local.after, ...foreign.filter((test) => !arrived.has(test))];

  const matchings = pairs.map((tests) => ({ tests, matching: pairUnchanged(tests, tick) }));
  const hold = (test: Test, assertions = test.assertions as readonly Assertion[]) =>
    assertions.map((assertion) => ({ test, assertion }));
  const moves = findMoves(
    [
      ...matchings.flatMap(({ tests, matching }) => hold(tests.before, matching.before)),
      ...removed.flatMap((test) => hold(test)),
    ],
    [
      ...matchings.flatMap(({ tests, matching }) => hold(tests.after, matching.after)),
      ...newcomers.flatMap((test) => hold(test)),
    ],
    new Set(removed),
  );
  const moved = new Set(moves.flatMap(({ before, after }) => [before, after]));
  const stays = (assertion: Assertion) => !moved.has(assertion);
  const tables = grownTables(pairs, newcomers);
  const isTabled = ({ test, assertion }: Held) => {
    tick();
    return tables.some((table) => isRowOf(table, assertion, test));
  };

  const result: Comparison = { pairs, removed, added: local.after, kept: moves, lost: [], gained: [] };
  for (const { tests, matching } of matchings) {
    const fresh = matching.after;
    matching.before = matching.before.filter(stays);
    matching.after = fresh.filter(stays);
    pairRewritten(matching, tests, fresh, (assertion) => isTabled({ test: tests.before, assertion }));
    for (const pair of matching.pairs) result.kept.push({ before: pair.before, after: pair.after, tests });
    result.lost.push(...hold(tests.before, matching.before));
    result.gained.push(...hold(tests.after, matching.after));
  }
  for (const test of removed)
    result.lost.push(...hold(test, test.assertions.filter(stays)).filter((held) => !isTabled(held)));
  for (const test of local.after) result.gained.push(...hold(test, test.assertions.filter(stays)));
  result.lost = result.lost.filter(({ assertion }) => !assertion.incidental && !assertion.vacuous);
  return result;
}

function pairUnchanged({ before, after }: Pair<Test>, tick: Tick): Matching<Assertion> {
  return new Matching(before.assertions, after.assertions, assertionWords, tick)
    .byKey((each) => `${each.written} ${contentOf(each)} ${each.name} ${each.slack} ${each.guards.length}`)
    .byKey(contentOf)
    .byKey(spellingOf);
}

/** The assertions that went to another test, as they do when tests are split or merged. */
function findMoves(lost: readonly Held[], gained: readonly Held[], removed: ReadonlySet<Test>): Kept[] {
  if (lost.length === 0) return [];
  const running = gained.filter(({ test }) => !isOff(test));
  const [byContent, bySpelling, bySubject] = [contentOf, spellingOf, ({ subject }: Assertion) => subject].map((keyOf) =>
    groupBy(running, ({ assertion }) => keyOf(assertion)),
  ) as [Map<string, Held[]>, Map<string, Held[]>, Map<string, Held[]>];
  return lost.flatMap(({ test, assertion }) => {
    const [own, isKin] = [
      wordsOf(test),
      (other: Held) => Math.max(coverage(own, wordsOf(other.test)), coverage(wordsOf(other.test), own)) >= 0.75,
    ];
    const target =
      byContent
        .get(contentOf(assertion))
        ?.find((other) => assertion.subject.includes('(') || other.test.kind === 'helper' || isKin(other)) ??
      bySpelling.get(spellingOf(assertion))?.slice(0, 20).find(isKin) ??
      (removed.has(test) && assertion.subject.includes('(') ? bySubject.get(assertion.subject)?.[0] : undefined);
    return target ? [{ before: assertion, after: target.assertion, tests: { before: test, after: target.test } }] : [];
  });
}

/** Pairs by subject, drops what other assertions stand in for, and pairs the rest as well as it can. */
function pairRewritten(
  matching: Matching<Assertion>,
  tests: Pair<Test>,
  fresh: readonly Assertion[],
  isTabled: (lost: Assertion) => boolean,
): void {
  if (matching.before.length === 0) return;
  const subjectOf = (text: string, { claim }: Assertion) => (claim === 'helper' ? '' : text);
  matching
    .byKey((each) => subjectOf(each.subject, each), closeness)
    .byKey((each) => subjectOf(each.written, each), closeness)
    .byKey(({ claim, name }) => (claim === 'helper' ? name : ''), closeness);

  const hasNewHelper = matching.after.some(({ claim }) => claim === 'helper');
  const isOutOfSight = ({ call }: Assertion) =>
    call !== undefined && tests.after.calls.some((name) => call.text.includes(`${name}(`));
  matching.before = matching.before.filter(
    (lost) =>
      !lost.incidental &&
      !hasNewHelper &&
      !isOutOfSight(lost) &&
      !fresh.some((now) => absorbs(now, lost)) &&
      !isTabled(lost),
  );

  // A second copy of another assertion makes up for nothing.
  const paired = new Set(matching.pairs.map(({ after }) => contentOf(after)));
  matching.byLikeness((old, now) =>
    paired.has(contentOf(now)) && now.subject.includes('(') ? 0 : closeness(old, now),
  );
}

function closeness(old: Assertion, now: Assertion): number {
  const related = hasSameSubject(old, now) || isPartOf(old, now) || isPartOf(now, old);
  const sameClaim = old.claim === now.claim && !old.ofSize === !now.ofSize;
  return (
    1 +
    overlap(assertionWords(old), assertionWords(now)) +
    (Number(related) + Number(sameClaim)) / 2 +
    rankOf(now) / 50 +
    rankOf(old) / 50
  );
}

function grownTables(pairs: readonly Pair<Test>[], added: readonly Test[]): GrownTable[] {
  const grown = (test: Test, old?: Test): GrownTable[] => {
    const rows = surplus(test.rows ?? [], old?.rows ?? [], ({ values }) => values);
    return !isOff(test) && (rows.length > 0 || (test.hiddenRows && !old?.hiddenRows)) ? [{ test, rows }] : [];
  };
  return [...pairs.flatMap(({ before, after }) => grown(after, before)), ...added.flatMap((test) => grown(test))];
}
