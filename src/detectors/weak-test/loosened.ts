import type { Check } from '../../core/check.ts';
import { groupBy } from '../../core/collections.ts';
import type { Assertion } from '../../core/facts/tests.ts';
import { wordsIn } from '../../core/words.ts';
import { codeLostAny } from './explain/code.ts';
import { isCheck, type MatchedAssertion } from './match/assertions.ts';
import { compareChange } from './match/elsewhere.ts';
import { loosening } from './match/loosening.ts';
import { isReplaced } from './match/losses.ts';
import { coverage } from './match/matching.ts';
import { BROAD, hasSameSubject, isPartOf, rankOf } from './match/strength.ts';
import { isOff } from './match/tests.ts';
import { assertionWords } from './match/words.ts';
import { arrow, asWarning, hitOn, ON_TESTS, oncePerLine } from './report.ts';

export const loosened: Check<'tests'> = {
  ...ON_TESTS,
  kind: 'loosened',
  severity: 'error',
  why: 'The assertion is still there, but now passes on values that it used to reject.',
  fix: 'Restore the stricter assertion, and fix the code or correct the expected value.',

  find(change) {
    const { kept, gained } = compareChange(change);
    const gains = groupBy(gained, ({ test }) => test);
    const here = new Set(change.after.facts.tests);
    const hits = kept.flatMap((pair) => {
      const { before, after, tests } = pair;
      const verdict = loosening(before, after);
      if (!verdict || isOff(tests.before) || isOff(tests.after) || isReplaced(tests.before, tests.after)) return [];
      const support = supportFor(pair, gains.get(tests.after)?.map(({ assertion }) => assertion) ?? []);
      const dropped = wordsIn(before.expected).filter((word) => !assertionWords(after).has(word));
      if (support === 'full' || isMovedRange(pair, kept) || (verdict !== 'fact' && codeLostAny(change, dropped)))
        return [];
      const { line } = here.has(tests.after) ? after : before;
      const hit = hitOn(tests.after, line, `loosened: ${arrow(before, after)}`, before.written);
      return asWarning(hit, verdict === 'seeming' || support === 'some');
    });
    return oncePerLine(hits);
  },
};

/** How far the test's new assertions on the same subject, or on its parts, make up for the weaker one. */
function supportFor({ before, after }: MatchedAssertion, gained: readonly Assertion[]): 'full' | 'some' | undefined {
  const isAboutIt = (other: Assertion) =>
    hasSameSubject(other, before) ||
    isPartOf(other, before) ||
    isPartOf(other, after) ||
    other.claim === 'helper' ||
    before.claim === 'throws';
  const others = gained.filter((other) => isCheck(other) && isAboutIt(other));
  const isNarrowed = isPartOf(after, before) && rankOf(after) > BROAD;
  if (!isNarrowed && others.every((other) => rankOf(other) <= BROAD)) return undefined;
  const said = new Set([after, ...others].flatMap((other) => [...assertionWords(other)]));
  return coverage(wordsIn(before.expected), said) >= 0.8 ? 'full' : 'some';
}

/** A range whose one bound got wider has only moved if its other bound got narrower. */
function isMovedRange({ after: bound, tests }: MatchedAssertion, kept: readonly MatchedAssertion[]): boolean {
  const opposite = { above: 'below', below: 'above' }[bound.claim as string];
  const isOtherBound = ({ after, tests: own }: MatchedAssertion) =>
    own.after === tests.after && after.claim === opposite && after.subject === bound.subject;
  return (
    opposite !== undefined &&
    kept.some((other) => isOtherBound(other) && loosening(other.after, other.before) === 'fact')
  );
}
