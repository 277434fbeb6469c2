import type { Check } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import type { Guard } from '../../core/facts/tests.ts';
import { clip } from '../../core/text.ts';
import { conditionCount } from './disabled.ts';
import { compareChange } from './elsewhere.ts';
import type { Kept } from './pair-assertions.ts';
import { isOff } from './pair-tests.ts';
import { hitOn, ON_TESTS, oncePerLine } from './report.ts';

const MESSAGES: Readonly<Record<Guard['kind'], (guard: string, assertion: string) => string>> = {
  condition: (guard, assertion) => `assertion now runs only ${guard}: ${assertion}`,
  exit: (guard, assertion) => `early exit (${guard}) skips: ${assertion}`,
  catch: (_, assertion) => `a catch swallows the failure of: ${assertion}`,
  unawaited: (_, assertion) => `assertion no longer awaited: ${assertion}`,
  uncalled: (guard, assertion) => `assertion now in ${guard}, which nothing calls: ${assertion}`,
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
      if (!guard) return [];
      const { before, after, tests } = pair;
      const message = MESSAGES[guard.kind](clip(guard.text, 40), after.text);
      return hitOn(tests.after, here.has(tests.after) ? guard.line : before.line, message, guard.kind);
    });
    return oncePerLine(hits);
  },
};

function newGuard({ before, after, tests }: Kept): Guard | undefined {
  if (
    after.guards.length === 0 ||
    before.incidental ||
    after.incidental ||
    before.vacuous ||
    before.claim === 'fail' ||
    after.claim === 'fail'
  )
    return undefined;
  if (
    isOff(tests.before) ||
    isOff(tests.after) ||
    before.guards.some(({ kind, condition }) => isConditional(kind) && !condition)
  )
    return undefined;
  // A condition may be reworded, or change places with an early return or a skip.
  const familyOf = ({ kind, condition }: Guard) => (isConditional(kind) && condition ? 'condition' : kind);
  const extra = surplus(after.guards, before.guards, familyOf).map(familyOf);
  const skips = (side: 'before' | 'after') => tests[side].modifiers.filter(({ effect }) => effect === 'skip').length;
  const isOfSkip =
    skips('after') > skips('before') ||
    (skips('before') > 0 && conditionCount(tests.after) <= conditionCount(tests.before));
  // In a table that grew, a condition tells the new rows from the old.
  const isOfRows = (tests.after.rows?.length ?? 0) > (tests.before.rows?.length ?? 0);
  return surplus(after.guards, before.guards, (guard) => `${familyOf(guard)} ${guard.condition}`).find(
    (guard) => extra.includes(familyOf(guard)) && !((isOfSkip || isOfRows) && familyOf(guard) === 'condition'),
  );
}

const isConditional = (kind: Guard['kind']) => kind === 'condition' || kind === 'exit';
