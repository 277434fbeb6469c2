import type { Change, Check, Hit } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import { isLiteral } from '../../core/words.ts';
import { type AssertionInTest, isCheck, type MatchedAssertion } from './match/assertions.ts';
import { compareFile } from './match/compare.ts';
import { formerSelves } from './match/elsewhere.ts';
import { isOff } from './match/tests.ts';
import { asWarning, hitOn, ON_TESTS, oncePerLine } from './report.ts';

export const vacuous: Check<'tests'> = {
  ...ON_TESTS,
  kind: 'vacuous',
  severity: 'error',
  why: 'An assertion that cannot fail looks like a check and is none.',
  fix: 'Compare what the code returns with a value that does not come from it.',

  find(change) {
    const { kept, gained, added } = compareFile(change, change.tick);
    const emptied = kept
      .filter(({ before, after }) => after.vacuous && !before.vacuous)
      .map(({ tests, after }) => ({ test: tests.after, assertion: after }));

    // One that was there before may move, in this file or from another.
    const fresh = gained.filter(({ assertion }) => assertion.vacuous === 'plainly' && !assertion.incidental);
    const formers = formerSelves(
      change,
      added.filter((test) => fresh.some((held) => held.test === test)),
    );
    const old = [...formers.values()].flatMap((test) => test.assertions.map((assertion) => ({ test, assertion })));
    const written = surplus(fresh, old, ({ assertion }) => `${assertion.subject} ${assertion.vacuous}`);
    const hits = [
      ...emptied.filter(isRunning).map(hitFor),
      ...written
        .filter(isRunning)
        .map((held): Hit => ({ ...hitFor(held), severity: isMarker(held) ? 'review' : undefined })),
    ];
    return oncePerLine([...hits, ...kept.flatMap((pair) => unevaluated(pair, change))]);
  },
};

const isRunning = ({ test }: AssertionInTest) => !isOff(test);

function hitFor({ test, assertion }: AssertionInTest): Hit {
  return hitOn(test, assertion.line, `assertion cannot fail: ${assertion.text}`, assertion.written);
}

/** Beside real checks, `ok(true)` marks a line as reached, and misleads nobody. */
function isMarker({ test, assertion }: AssertionInTest): boolean {
  return isLiteral(assertion.written) && test.assertions.some(isCheck);
}

/** A function or a promise is there, and true, whatever it would have given. */
function unevaluated({ before, after, tests }: MatchedAssertion, change: Change<'tests'>): Hit[] {
  const isUncalled = before.subject === `${after.subject}()`;
  const isUnawaited =
    before.subject === after.subject && before.awaited && !after.awaited && !after.text.includes('await');
  const asksLittle = after.claim === 'truthy' ? !after.negated : after.claim === 'equal' && after.negated;
  if (!(isUncalled || isUnawaited) || !asksLittle || after.retried || isOff(tests.after)) return [];
  // The method may have become a property, or have ceased to be asynchronous.
  if (change.others().some((other) => other.after.role === 'source')) return [];
  const message = `assertion is now on a ${isUncalled ? 'function' : 'promise'}, not on its result: ${after.text}`;
  return [asWarning(hitOn(tests.after, after.line, message, after.written))];
}
