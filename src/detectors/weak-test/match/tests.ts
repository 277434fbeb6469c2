import type { Tick } from '../../../core/check.ts';
import { groupBy, overlap } from '../../../core/collections.ts';
import type { Test } from '../../../core/facts/tests.ts';
import { HALF, hasAll, hasMost, MOST, TELLING_WORDS } from '../thresholds.ts';
import { Matching, remembered } from './matching.ts';
import { plainWords, wordsOf } from './words.ts';

export const titleWords = remembered(({ title }: Test) => new Set(plainWords(title)));

/** A bare name says too little: half the tests of a file may check a `result`. */
const subjectsOf = remembered(
  ({ assertions }: Test) =>
    new Set(assertions.map(({ subject }) => subject).filter((subject) => subject.includes('('))),
);

const placeOf = ({ kind, path, title }: Test) => [kind, ...path, title].join('\0');

/** Finds each test's successor: by its place and body, then by either, then by likeness. */
export function pairTests(before: readonly Test[], after: readonly Test[], tick: Tick): Matching<Test> {
  const bodyOf = (test: Test) => (test.words.length > 0 ? `${test.kind} ${test.digest}` : '');
  const ifAlike = (old: Test, now: Test) => (old.kind !== 'test' || isAlike(old, now) ? preference(old, now) : 0);
  // A renamed suite has only its depth to go by when all its tests are out of sight.
  const depthOf = (suite: Test) =>
    suite.kind === 'suite' && hasNoTestInSight(suite, before.includes(suite) ? before : after)
      ? `${suite.path.length}`
      : '';

  return new Matching(before, after, wordsOf, tick)
    .byKey((test) => `${placeOf(test)} ${test.digest} ${isOff(test)}`)
    .byKey((test) => `${placeOf(test)} ${test.digest}`)
    .byKey((test) => bodyOf(test) && `${test.title} ${bodyOf(test)}`)
    .byKey(placeOf, ifAlike)
    .byKey(bodyOf, preference)
    .byKey(placeOf, preference)
    .byKey(({ kind, title }) => `${kind} ${title}`, ifAlike)
    .byLikeness(likeness)
    .byKey(({ kind, title }) => (kind === 'test' || kind === 'suite' ? title : ''), preference)
    .byKey(depthOf, preference);
}

function preference(old: Test, now: Test): number {
  return 1 + overlap(wordsOf(old), wordsOf(now)) + overlap(titleWords(old), titleWords(now));
}

function hasNoTestInSight(suite: Test, all: readonly Test[]): boolean {
  return !all.some((test) => test.kind === 'test' && isWithin(test, suite));
}

function isAlike(old: Test, now: Test): boolean {
  return overlap(wordsOf(old), wordsOf(now)) >= HALF;
}

function likeness(old: Test, now: Test): number {
  if (old.kind !== 'test' || now.kind !== 'test') return 0;
  const body = overlap(wordsOf(old), wordsOf(now));
  const title = overlap(titleWords(old), titleWords(now));
  const subjects = overlap(subjectsOf(old), subjectsOf(now));
  const isExtended = wordsOf(old).size >= TELLING_WORDS && hasMost(wordsOf(now), wordsOf(old));
  const isSuccessor = subjects > 0 || isExtended || body >= MOST || (body + title) / 2 >= HALF;
  return isSuccessor ? body + subjects + title / 2 : 0;
}

export function isOff({ modifiers }: Test): boolean {
  return modifiers.some(({ effect, condition }) => (effect === 'skip' || effect === 'fails') && !condition);
}

/** Whether it runs over rows, be they in sight or not. */
export const isTableDriven = ({ rows, hiddenRows }: Test) => Boolean(rows ?? hiddenRows);

export function isWithin(member: Test, suite: Test): boolean {
  const path = suite.title ? [...suite.path, suite.title] : suite.path;
  return member !== suite && path.every((title, depth) => member.path[depth] === title);
}

/** The tests that are still there as plain functions, which no runner calls. */
export function demoted({ removed, added }: Record<'removed' | 'added', readonly Test[]>): Map<Test, Test> {
  const helpers = added.filter(({ kind }) => kind === 'helper');
  const byTitle = new Map(helpers.map((helper) => [helper.title, helper]));
  const byBody = groupBy(helpers, ({ digest }) => digest);
  return new Map(
    removed.flatMap((test) => {
      const topic = [...titleWords(test)].filter((word) => word !== 'test');
      const helper =
        byTitle.get(test.title) ?? byBody.get(test.digest)?.find((each) => hasAll(titleWords(each), topic));
      return test.kind === 'test' && helper ? [[test, helper] as const] : [];
    }),
  );
}
