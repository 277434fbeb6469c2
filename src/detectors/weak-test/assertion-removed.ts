import type { Change, Check, Hit } from '../../core/check.ts';
import { groupBy } from '../../core/collections.ts';
import type { Assertion, Excerpt, Test } from '../../core/facts/tests.ts';
import { calleeWords } from '../../core/words.ts';
import { holdsTests } from '../../languages/roles.ts';
import { decide } from './decide.ts';
import { type Explanation, explainAssertion } from './explain/index.ts';
import { heirsOf } from './match/heirs.ts';
import { type LostAssertion, lossesOf } from './match/losses.ts';
import { remembered } from './match/matching.ts';
import { hitOn, ON_TESTS, oncePerLine } from './report.ts';

export const assertionRemoved: Check<'tests'> = {
  ...ON_TESTS,
  kind: 'assertion-removed',
  severity: 'error',
  why: 'The test still passes and keeps its title, but checks less than it did.',
  fix: 'Put the assertion back and fix what makes it fail.',

  find(change) {
    const losses = holdsTests(change.after) ? lossesOf(change).assertions : [];
    if (losses.length === 0) return [];
    const placeOf = placer(change, losses);
    const explained = losses
      .map((lost) => ({ ...lost, explanation: explainAssertion(lost, change), place: placeOf(lost) }))
      .filter(({ explanation }) => explanation?.certainty !== 'proven');
    // One statement is one finding, however many claims it made and however many tests ran it.
    const statements = groupBy(explained, ({ place }) => `${place.line} ${place.text}`);
    const hits = [...statements.values()].flatMap((claims) => judge(claims, change));
    return oncePerLine(hits, ({ line, message }) => `${line} ${message}`);
  },
};

type Claim = LostAssertion & { place: Excerpt; explanation?: Explanation };

function judge(claims: readonly Claim[], change: Change<'tests'>): Hit[] {
  const { test, assertion, place, explanation } = claims.find((claim) => !claim.explanation) ?? (claims[0] as Claim);
  const detail = place.text === assertion.text ? assertion.written : '';
  const hit = hitOn(test, place.line, `assertion removed: ${place.text}`, detail);
  return decide(
    {
      hit: { ...hit, sides: { before: place.text, after: '' } },
      effect: 'check removed',
      isCertain: true,
      explanation,
      tests: claims.map((claim) => claim.test),
      onlyTakesAway: heirsOf(change)(test).fresh.length === 0,
    },
    change,
  );
}

const statementOf = ({ line, text, call }: Assertion) => `${line} ${text} ${call?.line}`;
const statementsIn = remembered(({ assertions }: Test) => groupBy(assertions, statementOf));
const helperCallsIn = remembered(({ assertions }: Test) => groupBy(assertions, ({ call }) => call?.text));

function timesMade(call: Excerpt | undefined, test: Test | undefined): number {
  const reached = (test && helperCallsIn(test).get(call?.text)) ?? [];
  return new Set(reached.map((assertion) => assertion.call?.line)).size;
}

/** Returns a function that tells what to put back: the call of a helper, one link of a chain, or the whole assertion. */
function placer({ after }: Change<'tests'>, losses: readonly LostAssertion[]): (lost: LostAssertion) => Excerpt {
  const isLost = new Set(losses.map(({ assertion }) => assertion));
  const inHelpers = new Set(
    after.facts.tests.flatMap(({ kind, assertions }) =>
      assertions.flatMap(({ call, text }) => (call || kind === 'helper' ? text : [])),
    ),
  );
  return ({ test, successor, assertion }) => {
    const { line, text, call, innerCall, matcher } = assertion;
    const isCallKept = timesMade(call, successor) >= timesMade(call, test);
    if (innerCall && isCallKept && inHelpers.has(text)) return innerCall;
    if (call && !isCallKept && (inHelpers.has(text) || !stillCalls(successor, call))) return call;
    const isWhole = statementsIn(test)
      .get(statementOf(assertion))
      ?.every((other) => isLost.has(other));
    return { line, text: isWhole || matcher === text ? text : `${matcher}, from ${text}` };
  };
}

function stillCalls(test: Test | undefined, call: Excerpt): boolean {
  const name = calleeWords(call.text).at(-1) ?? '';
  return test?.helperWords.includes(name) ?? false;
}
