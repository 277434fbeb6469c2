import type { Change, Check, Hit } from '../../core/check.ts';
import { decide, type Weakening } from './decide.ts';
import { supportFor } from './explain/implied.ts';
import { explainLoosened } from './explain/index.ts';
import type { MatchedAssertion } from './match/assertions.ts';
import { compareChange } from './match/elsewhere.ts';
import { heirsOf } from './match/heirs.ts';
import { type Loosening, loosening } from './match/loosening.ts';
import { isReplaced, isRunning } from './match/losses.ts';
import { arrow, hitOn, ON_TESTS, oncePerLine } from './report.ts';

const EFFECTS: Readonly<Record<NonNullable<Loosening>, Weakening['effect']>> = {
  fact: 'broadened',
  laundered: 'broadened',
  seeming: 'broadened',
  'cut down': 'check removed',
  bound: 'rewritten',
};

export const loosened: Check<'tests'> = {
  ...ON_TESTS,
  kind: 'loosened',
  severity: 'error',
  why: 'The assertion is still there, but now passes on values that it used to reject.',
  fix: 'Restore the stricter assertion, and fix the code or correct the expected value.',

  find(change) {
    const here = new Set(change.after.facts.tests);
    return oncePerLine(compareChange(change).kept.flatMap((pair) => judge(pair, here.has(pair.tests.after), change)));
  },
};

function judge(pair: MatchedAssertion, isHere: boolean, change: Change<'tests'>): Hit[] {
  const { before, after, tests } = pair;
  const how = loosening(before, after);
  if (!how || !isRunning(tests) || isReplaced(tests)) return [];
  const hit = hitOn(tests.after, (isHere ? after : before).line, `loosened: ${arrow(before, after)}`, before.written);
  return decide(
    {
      hit: { ...hit, sides: { before: before.text, after: after.text } },
      effect: EFFECTS[how],
      isCertain: how === 'laundered' || (how !== 'seeming' && supportFor(pair, change).length === 0),
      explanation: explainLoosened(pair, change),
      tests: [tests.before],
      onlyTakesAway: how === 'cut down' && heirsOf(change)(tests.before).fresh.length === 0,
    },
    change,
  );
}
