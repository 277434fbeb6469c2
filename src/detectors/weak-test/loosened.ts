import type { Check } from '../../core/check.ts';
import { groupBy, overlap } from '../../core/collections.ts';
import type { Assertion } from '../../core/facts/tests.ts';
import { wordsIn } from '../../core/words.ts';
import { isOff, type Kept } from './compare.ts';
import { compareChange } from './elsewhere.ts';
import { coverage } from './match.ts';
import { arrow, asWarning, hitOn, ON_TESTS, oncePerLine } from './report.ts';
import { assertionWords } from './stand-ins.ts';
import { hasSameSubject, isPartOf, loosening, rankOf } from './strength.ts';
import { isReplaced } from './test-removed.ts';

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
      const verdict = verdictOn(pair);
      if (!verdict || isOff(tests.before) || isOff(tests.after) || isReplaced(tests.before, tests.after)) return [];
      const support = supportFor(pair, gains.get(tests.after)?.map(({ assertion }) => assertion) ?? []);
      if (support === 'full') return [];
      const { line } = here.has(tests.after) ? after : before;
      return asWarning(
        hitOn(tests.after, line, `loosened: ${arrow(before, after)}`, before.written),
        verdict !== 'fact' || support === 'some',
      );
    });
    return oncePerLine(hits);
  },
};

function verdictOn({ before, after }: Kept): ReturnType<typeof loosening> {
  if (after.vacuous || before.vacuous || before.incidental || after.incidental) return undefined;
  if (hasSameSubject(before, after)) return loosening(before, after);
  if (before.claim === 'helper' || after.claim === 'helper') return undefined;
  // The same weak words about something else may be a rewrite, but not about the owner of the old subject.
  if (isPartOf(before, after))
    return rankOf(before) >= 3 && rankOf(after) <= 2 && after.claim !== 'throws' ? 'fact' : undefined;
  if (isPartOf(after, before)) return (rankOf(before) > 3 && (rankOf(after) <= 2 ? 'fact' : 'seeming')) || undefined;
  const verdict = loosening(before, after);
  if (!verdict) return undefined;
  if (isRenamed(before.subject, after.subject) || isRenamed(before.written, after.written)) return verdict;
  const isRelated = overlap(new Set(wordsIn(before.subject)), new Set(wordsIn(after.subject))) >= 0.5;
  return rankOf(before) >= 3 && rankOf(after) <= (isRelated ? 2 : 1) ? 'seeming' : undefined;
}

/** Whether two subjects differ in one name alone. */
function isRenamed(old: string, now: string): boolean {
  const [was, is] = [wordsIn(old), wordsIn(now)];
  const changed = new Set(was.filter((word, index) => word !== is[index]));
  return was.length === is.length && changed.size <= 1 && was.length > 1;
}

/** How far the test's new assertions on the same subject, or on its parts, make up for the weaker one. */
function supportFor({ before, after }: Kept, gained: readonly Assertion[]): 'full' | 'some' | undefined {
  const others = gained.filter(
    (other) => !other.vacuous && (hasSameSubject(other, before) || isPartOf(other, before) || other.claim === 'helper'),
  );
  const isNarrowed = isPartOf(after, before) && rankOf(after) > 2;
  if (others.every((other) => rankOf(other) <= 2) && !isNarrowed) return undefined;
  const said = new Set([after, ...others].flatMap((other) => [...assertionWords(other)]));
  return coverage(wordsIn(before.expected), said) >= 0.8 ? 'full' : 'some';
}
