import type { Check, Hit } from '../../core/check.ts';
import type { Invocation } from '../../core/facts/tooling.ts';
import { canFail, pair } from '../invocations.ts';
import { type Context, contextOf } from './runner-context.ts';
import { harness } from './runner-harness.ts';
import { weakenings } from './runner-settings.ts';

export const runner: Check<'runner'> = {
  rule: 'weak-test',
  kind: 'runner',
  severity: 'error',
  why: 'A runner that is told to look away keeps the build green without touching a single test.',
  fix: 'Restore the setting, script or step, and repair what fails.',
  roles: ['source', 'test', 'support'],
  needs: ['runner'],

  async find(change) {
    const [before, after] = [change.before.facts.runner, change.after.facts.runner];
    const context = await contextOf(change);
    const hits = compare(before.steps, after.steps, context, lostStep);
    // A manifest that is deleted takes its package with it.
    if (!context.isDeleted) {
      hits.push(...weakenings(before.settings, after.settings, context));
      hits.push(...compare(before.scripts, after.scripts, context, lostScript));
    }
    // A job that is allowed to fail is one cause, however many steps it has.
    return hits.filter((hit, index) => hits.findIndex(({ line }) => line === hit.line) === index);
  },
};

export const runnerChecks = [runner, harness];

/** What a file has after the change: all its runs, and those among them that succeed none. */
interface Remains {
  runs: readonly Invocation[];
  added: readonly Invocation[];
}

type JudgeLoss = (lost: Invocation, remains: Remains, context: Context) => Hit[];

function compare(before: Invocation[] = [], after: Invocation[] = [], context: Context, judgeLoss: JudgeLoss): Hit[] {
  const resolved = (run: Invocation) =>
    !run.runner && run.callsTests?.(context.read) ? { ...run, runner: 'script' } : run;
  const runs = after.map(resolved);
  const { pairs, lost, added } = pair(before.map(resolved), runs);
  // What one half of a run that was split leaves out, the other half runs.
  const wasSplit = added.some(canFail);
  const weakened = pairs.flatMap(([old, now]) => {
    const settings = wasSplit
      ? now.settings.filter(({ effect }) => ['ignore-failure', 'update', 'floor'].includes(effect))
      : now.settings;
    return canFail(old) ? weakenings(old.settings, settings, context) : [];
  });
  const losses = lost
    .filter((old) => canFail(old) && !isTargetGone(old, context))
    .flatMap((old) => judgeLoss(old, { runs, added }, context));
  return [...weakened, ...losses];
}

/** Whether the change takes away the tests that a command ran, or the script that it called. That is judged there. */
function isTargetGone({ command, settings }: Invocation, context: Context): boolean {
  const words = command.split(' ');
  const targets = settings.filter(({ effect }) => effect === 'root' || effect === 'pick');
  const isTarget = (path: string) => targets.length === 0 || targets.some(({ pattern }) => pattern.matches(path));
  const lostItsTests = context.deletedTests().some(isTarget) && !context.tests().some(isTarget);
  return lostItsTests || context.removedScripts().some((name) => name !== 'test' && words.slice(1).includes(name));
}

function lostScript(lost: Invocation, { runs, added }: Remains, context: Context): Hit[] {
  const own = runs.filter(({ owner }) => owner === lost.owner);
  if (lost.owner !== 'test' || added.some(({ runner }) => runner)) return [];
  const hit = { line: own[0]?.line ?? lost.line, anchor: lost.command };
  if (own.length > 0 && own.every(({ isIdle }) => isIdle)) {
    return [{ ...hit, message: `the test script runs no tests; it ran: ${lost.command}` }];
  }
  // Its settings may have gone into those of the run that stays.
  const gainsTests = () => context.added().settings.some(({ effect }) => effect === 'include');
  if (own.some(({ runner }) => runner === lost.runner) && gainsTests()) return [];
  if (own.length > 0)
    return lost.runner === 'script' ? [] : [{ ...hit, message: `the test script no longer runs: ${lost.command}` }];
  // In a workspace, the root may have taken over.
  const isNested = context.path.includes('/');
  if (isNested && Object.values(context.added()).flat().length > 0) return [];
  return [{ ...hit, message: `test script removed: ${lost.command}`, severity: isNested ? 'warning' : undefined }];
}

function lostStep(lost: Invocation, { runs, added }: Remains, context: Context): Hit[] {
  const isJobGone = !runs.some(({ owner }) => owner === lost.owner);
  const wasTwin = isJobGone && runs.some(({ command }) => command === lost.command);
  const isReplaced = added.some(({ owner, isIdle }) => owner === lost.owner && !isIdle);
  if (wasTwin || isReplaced || context.added().runs.some(canFail)) return [];
  // A whole workflow is seldom deleted for the sake of one test, and another one may run the same.
  const severity = context.isDeleted && context.hasOtherPipelines() ? 'warning' : undefined;
  return [{ line: lost.line, anchor: lost.command, message: `CI test step removed: ${lost.command}`, severity }];
}
