import { type Assertion, type Guard, IF_THROWN, type Test } from '../../core/facts/tests.ts';
import { clip } from '../../core/text.ts';

const REASONS: Readonly<Record<Guard['kind'], (guard: string) => string>> = {
  condition: (guard) => `runs only ${guard}`,
  exit: (guard) => `comes after ${guard}`,
  catch: () => 'has its failure swallowed',
  unawaited: () => 'is not awaited',
  uncalled: (guard) => `is in ${guard}, which nothing calls`,
  uncollected: () => 'is reported by no assertAll()',
  'after-throw': (guard) => `comes after ${guard}, which must throw`,
};

/** Why an assertion may not fail its test. */
export interface Obstacle {
  /** `never`: whatever the code does. `on error`: only if the code throws. `maybe`: only under some condition. */
  fails: 'never' | 'on error' | 'maybe';
  reason: string;
  line: number;
}

/** Whether an assertion runs, and whether its failure would count. Nothing if both are sure. */
export function obstacleTo({ guards, vacuous, loopsOver, claim, line }: Assertion): Obstacle | undefined {
  const of = (guard: Guard, fails: Obstacle['fails']) => {
    return { fails, reason: REASONS[guard.kind](clip(guard.text, 40)), line: guard.line };
  };
  if (vacuous === 'plainly') return { fails: 'never', reason: 'cannot fail', line };
  const firm = guards.find(({ condition }) => !condition);
  if (firm) return of(firm, 'never');
  // A `fail()` is meant to be out of reach.
  if (claim === 'fail') return undefined;
  const guard = guards.find(({ condition }) => condition === IF_THROWN) ?? guards[0];
  if (guard) return of(guard, guard.condition === IF_THROWN ? 'on error' : 'maybe');
  // Of what may be empty, only a result is the code's doing.
  return loopsOver?.endsWith(')')
    ? { fails: 'maybe', reason: `runs only if ${clip(loopsOver, 40)} has items`, line }
    : undefined;
}

/** The least that stands between a test and its failing, if something does for each of its assertions. */
export function obstacleToAll({ assertions, checksOtherwise }: Test): Obstacle | undefined {
  const obstacles = assertions.map(obstacleTo);
  if (checksOtherwise || obstacles.includes(undefined)) return undefined;
  const that = (fails: Obstacle['fails']) => obstacles.find((each) => each?.fails === fails);
  return that('maybe') ?? that('on error') ?? that('never');
}
