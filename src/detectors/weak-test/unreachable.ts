import type { Change, Check } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import type { Guard, Test } from '../../core/facts/tests.ts';
import { clip } from '../../core/text.ts';
import { conditionCount } from './disabled.ts';
import { isCheck, type MatchedAssertion } from './match/assertions.ts';
import { compareChange } from './match/elsewhere.ts';
import type { Pair } from './match/matching.ts';
import { isOff } from './match/tests.ts';
import { hitOn, ON_TESTS, oncePerLine } from './report.ts';

const MESSAGES: Readonly<Record<Guard['kind'], (guard: string, assertion: string) => string>> = {
  condition: (guard, assertion) => `assertion now runs only ${guard}: ${assertion}`,
  exit: (guard, assertion) => `early exit (${guard}) skips: ${assertion}`,
  catch: (_, assertion) => `a catch swallows the failure of: ${assertion}`,
  unawaited: (_, assertion) => `assertion no longer awaited: ${assertion}`,
  uncalled: (guard, assertion) => `assertion now in ${guard}, which nothing calls: ${assertion}`,
  uncollected: (_, assertion) => `no assertAll() reports the failure of: ${assertion}`,
};

export const unreachable: Check<'tests'> = {
  ...ON_TESTS,
  kind: 'unreachable',
  severity: 'error',
  why: 'The assertion is unchanged, but the test can now pass without it.',
  fix: 'Let the assertion run, and its failure count, every time.',

  find(change) {
    const here = new Set(change.after.facts.tests);
    const hits = compareChange(change).kept.flatMap((pair) => {
      const guard = newGuard(pair);
      if (!guard || (guard.condition === 'catch' && lostItsThrow(change, pair))) return [];
      const { before, after, tests } = pair;
      const message = MESSAGES[guard.kind](clip(guard.text, 40), after.text);
      return hitOn(tests.after, here.has(tests.after) ? guard.line : before.line, message, guard.kind);
    });
    return oncePerLine(hits);
  },
};

/** A `try` without its `fail()` is one finding, and `assertion-removed` has it. */
function lostItsThrow(change: Change<'tests'>, { tests }: MatchedAssertion): boolean {
  return compareChange(change).lost.some(
    ({ test, assertion }) => test === tests.before && assertion.claim === 'throws',
  );
}

function newGuard({ before, after, tests }: MatchedAssertion): Guard | undefined {
  if (after.guards.length === 0 || !isCheck(before) || after.incidental) return undefined;
  // A `fail()` is meant to be out of reach.
  if (before.claim === 'fail' || after.claim === 'fail' || isOff(tests.before) || isOff(tests.after)) return undefined;
  if (before.guards.some((guard) => familyOf(guard) === 'never')) return undefined;

  const grown = new Set(surplus(after.guards, before.guards, familyOf).map(familyOf));
  if (explainsConditions(tests)) grown.delete('sometimes');
  const changed = surplus(after.guards, before.guards, (guard) => `${familyOf(guard)} ${guard.condition}`);
  return changed.find((guard) => grown.has(familyOf(guard)));
}

/** A condition may be reworded, or change places with an early return. Only one more of a family is a change. */
function familyOf({ kind, condition }: Guard): string {
  if (kind !== 'condition' && kind !== 'exit') return kind;
  return condition ? 'sometimes' : 'never';
}

/** Whether a condition comes with a skip, takes the place of one, or tells a table's new rows from its old. */
function explainsConditions({ before, after }: Pair<Test>): boolean {
  const skipsOf = ({ modifiers }: Test) => modifiers.filter(({ effect }) => effect === 'skip');
  const [was, is] = [skipsOf(before), skipsOf(after)];
  const losesSkip = surplus(was, is, ({ condition = '' }) => condition).length > 0;
  const replacesSkip = losesSkip && conditionCount(after) <= conditionCount(before);
  return is.length > was.length || replacesSkip || (after.rows?.length ?? 0) > (before.rows?.length ?? 0);
}
