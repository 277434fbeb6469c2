import type { Pattern, RunnerSetting } from '../../core/facts/tooling.ts';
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

/** A test file that the old globs matched and the new ones do not. */
export function leftOut(before: RunnerSetting[], after: RunnerSetting[], context: Context): string | undefined {
  const { settings, runs } = context.added();
  if (runs.some(({ runner }) => runner)) return undefined;
  const now = patternsOf([...after, ...settings], 'include');
  const wasCollected = (path: string) => before.some(({ pattern }) => pattern.collects(path));
  return context.tests().find((path) => wasCollected(path) && !now.some(({ matches }) => matches(path)));
}

/** Whether the change gives another run the tests that this one loses. */
function isTakenOver(pattern: Pattern, context: Context): boolean {
  const { settings, runs } = context.added();
  const filters = settings.filter(({ effect }) => effect === 'include' || effect === 'pick');
  const texts = [...filters.map(({ value }) => value), ...runs.map(({ owner, command }) => `${owner} ${command}`)];
  return texts.some(pattern.isNamedIn);
}
