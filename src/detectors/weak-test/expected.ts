import type { Change, Check, Hit } from '../../core/check.ts';
import { wordsIn } from '../../core/words.ts';
import { decide } from './decide.ts';
import { explainRewrite } from './explain/index.ts';
import { compareFile } from './match/compare.ts';
import { isReplaced, isRunning } from './match/losses.ts';
import { inversions, type Rewrite, rewrittenValues } from './match/values.ts';
import { asQuestion, hitOn, oncePerLine } from './report.ts';
import { rewrittenInline } from './snapshots.ts';
import { SUSPECT } from './suspect.ts';
import { MANY_SNAPSHOTS } from './thresholds.ts';

export const expectations: Check<'tests'> = {
  ...SUSPECT,

  find(change) {
    const inBulk = rewrittenInline(change).length >= MANY_SNAPSHOTS;
    const values = rewrittenValues(change, change.tick).filter(
      ({ assertions }) => !inBulk || assertions?.after.claim !== 'snapshot',
    );
    return oncePerLine([
      ...inversions(change, change.tick).flatMap((rewrite) => judge(rewrite, 'inverted', change)),
      ...values.flatMap((rewrite) => judge(rewrite, 'changed', change)),
      ...anyOutcomes(change),
    ]);
  },
};

function judge(rewrite: Rewrite, how: 'inverted' | 'changed', change: Change<'tests'>): Hit[] {
  const { tests, line, text, sides, assertions } = rewrite;
  if (!isRunning(tests) || isReplaced(tests)) return [];
  const detail = how === 'inverted' ? assertions?.after.written : '';
  return decide(
    {
      hit: { ...hitOn(tests.after, line, `expectation ${how}: ${text}`, detail), sides },
      question: asQuestion(`expectation ${how === 'changed' ? 'changed, but no code' : how}: ${text}`),
      effect: 'rewritten',
      isCertain: false,
      explanation: explainRewrite(rewrite, change),
      tests: [tests.before],
    },
    change,
  );
}

/** A new check that takes an HTTP status of success or one of a server's failure. */
function anyOutcomes(change: Change<'tests'>): Hit[] {
  const hasStatus = (expected: string, digit: string) =>
    wordsIn(expected).some((word) => word.length === 3 && word[0] === digit);
  return compareFile(change, change.tick)
    .gained.filter(({ assertion: { isChoice, subject } }) => isChoice && subject.toLowerCase().includes('status'))
    .filter(({ assertion: { expected, negated } }) => !negated && hasStatus(expected, '2') && hasStatus(expected, '5'))
    .map(({ test, assertion: { line, text, written } }) => ({
      ...hitOn(test, line, `success and failure both pass: ${text}`, written),
      severity: 'review',
    }));
}
