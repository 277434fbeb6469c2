import type { Invocation, Pattern, RunnerSetting } from '../../core/facts/tooling.ts';
import { type Context, patternsOf } from './runner-context.ts';

/** Whether a new exclusion keeps tests from running that ran before. */
export function hidesTests({ effect, pattern }: RunnerSetting, context: Context): boolean {
  if (effect === 'exclude' && !pattern.namesTest && !pattern.mayCover(includedTests(context))) return false;
  const lifted = context.removed().settings.filter((old) => old.effect === 'exclude' || old.effect === 'skip');
  return !lifted.some(({ value }) => pattern.isNamedIn(value)) && !isTakenOver(pattern, context);
}

/** What no glob included cannot be hidden. If one matches nothing it may be misread, and all tests count. */
function includedTests({ tests, included }: Context): string[] {
  const isUnderstood = included.length > 0 && included.every(({ matches }) => tests().some(matches));
  return isUnderstood ? tests().filter((path) => included.some(({ matches }) => matches(path))) : tests();
}

/** A test file that the old filters let through and the new ones do not. Having had none, the runner took all. */
export function leftOut(before: RunnerSetting[], after: RunnerSetting[], context: Context): string | undefined {
  const [first] = after;
  const { settings, runs } = context.added();
  const countTests = (all: Invocation[]) => all.filter(({ runner }) => runner).length;
  const gainsRun = countTests(runs) > countTests(context.removed().runs);
  const isMisread = after.some(({ isArgument, pattern }) => isArgument && !context.files().some(pattern.matches));
  if (!first || isMisread || gainsRun) return undefined;
  const now = patternsOf([...after, ...settings], first.effect);
  const isLost = (path: string) => !now.some(({ matches }) => matches(path));
  if (before.length === 0) return context.ownTests().find((path) => first.pattern.couldCollect(path) && isLost(path));
  return context.tests().find((path) => before.some(({ pattern }) => pattern.collects(path)) && isLost(path));
}

/** Whether the change gives another run the tests that this one loses. */
function isTakenOver(pattern: Pattern, context: Context): boolean {
  const { settings, runs } = context.added();
  const filters = settings.filter(({ effect }) => effect === 'include' || effect === 'pick');
  const texts = [...filters.map(({ value }) => value), ...runs.map(({ owner, command }) => `${owner} ${command}`)];
  return texts.some(pattern.isNamedIn);
}
