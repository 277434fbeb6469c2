import type { Check, Hit } from '../../core/check.ts';
import { groupBy } from '../../core/collections.ts';
import type { Assertion, Excerpt, Test } from '../../core/facts/tests.ts';
import { lossesOf } from './losses.ts';
import { goneCode } from './production.ts';
import { asWarning, hitOn, ON_TESTS, oncePerLine } from './report.ts';
import { assertionWords } from './stand-ins.ts';
import { isReplaced } from './test-removed.ts';

export const assertionRemoved: Check<'tests'> = {
  ...ON_TESTS,
  kind: 'assertion-removed',
  severity: 'error',
  why: 'The test still passes and keeps its title, but checks less than it did.',
  fix: 'Put the assertion back and fix what makes it fail.',

  find(change) {
    const { assertions, comparison } = lossesOf(change);
    if (assertions.length === 0 || change.after.role !== 'test') return [];
    const gone = goneCode(change, comparison);
    const hits = assertions.flatMap(({ test, successor, lost }): Hit[] => {
      if (successor && isReplaced(test, successor)) return [];
      const places = groupBy(lost, (assertion) => JSON.stringify(placeOf(assertion, test, lost, successor)));
      return [...places].flatMap(([key, group]) => {
        const { line, text } = JSON.parse(key) as Excerpt;
        const fate = gone(group.flatMap((assertion) => [...assertionWords(assertion)]));
        if (fate === 'surely') return [];
        return asWarning(hitOn(test, line, `assertion removed: ${text}`, group[0]?.written), fate === 'perhaps');
      });
    });
    return oncePerLine(hits, ({ line, message }) => `${line} ${message}`);
  },
};

/** What to put back: the call of a helper, one link of a chain, or the whole assertion. */
function placeOf(assertion: Assertion, test: Test, lost: readonly Assertion[], successor: Test | undefined): Excerpt {
  const { line, text, call, matcher } = assertion;
  const count = (each: Test | undefined) =>
    each?.assertions.filter((other) => other.call?.text === call?.text).length ?? 0;
  const isCallGone =
    call && count(successor) === 0 && !successor?.words.includes(call.text.replace(/^(?:this\.|await )|\(.*/g, ''));
  const isWholeCall =
    call && test.assertions.every((other) => other.call !== call || lost.includes(other) || other.incidental);
  if (call && (isCallGone || (isWholeCall && successor?.assertions.some((other) => other.text === text)))) return call;
  const isWhole = test.assertions.every(
    (other) => other.line !== line || other.text !== text || other.call !== call || lost.includes(other),
  );
  return { line, text: isWhole ? text : `${matcher} on ${assertion.written}` };
}
