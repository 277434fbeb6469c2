import type { Change, Check, FileChange, Hit } from '../../core/check.ts';
import type { Assertion } from '../../core/facts/tests.ts';
import { codeHasAny } from './explain/code.ts';
import type { MatchedAssertion } from './match/assertions.ts';
import { compareFile } from './match/compare.ts';
import { isInverse } from './match/strength.ts';
import { changedExpectations } from './match/values.ts';
import { arrow, hitOn, oncePerLine } from './report.ts';
import { rewrittenInline } from './snapshots.ts';
import { SUSPECT } from './suspect.ts';

export const inverted: Check<'tests'> = { ...SUSPECT, find: (change) => oncePerLine(inversions(change)) };

/** Kept out of the hook: a test is often rewritten just before the code that it checks. */
export const rewrittenExpectations: Check<'tests'> = {
  ...SUSPECT,
  wholeChangeOnly: true,

  find(change) {
    const rewritten = changedExpectations(change, change.tick);
    if (rewritten.length === 0 || rewrittenInline(change).length > 0 || change.others().some(mayBeCode)) return [];
    return oncePerLine(
      rewritten.map(({ test, line, text }) => hitOn(test, line, `expectation changed, but no code: ${text}`)),
    );
  },
};

function mayBeCode({ before, after }: FileChange): boolean {
  return before.role !== 'test' && after.role !== 'test' && !/\.(?:md|snap)$/.test(after.path);
}

function inversions(change: Change<'tests'>): Hit[] {
  // `true` becoming `false` is an expected value like any other, which may follow the code.
  const followsCode = ({ before, after }: MatchedAssertion) =>
    before.negated === after.negated && codeHasAny(change, after.subject.match(/\w{4,}(?=\()/g) ?? []);
  return compareFile(change, change.tick)
    .kept.filter(({ before, after }) => before.subject === after.subject && !after.vacuous)
    .filter(({ before, after }) => isInverse(before, after) || nowReturns(before, after))
    .filter((pair) => !followsCode(pair))
    .map(({ before, after, tests }) =>
      hitOn(tests.after, after.line, `expectation inverted: ${arrow(before, after)}`, after.written),
    );
}

/** Whether what had to throw now has to give a value. */
function nowReturns(old: Assertion, now: Assertion): boolean {
  const isOnValue = now.claim === 'equal' && !now.text.includes('reject') && !now.text.includes('hrow');
  return old.claim === 'throws' && !old.negated && isOnValue && now.guards.length === 0;
}
