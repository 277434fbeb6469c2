import type { Change, Check, Hit } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import type { Invocation, RunnerSetup } from '../../core/facts/code.ts';
import { lazy } from '../../core/lazy.ts';
import { type Context, weakenings } from './runner-settings.ts';

const NOTHING: RunnerSetup = { settings: [] };

export const runner: Check<'runner'> = {
  rule: 'weak-test',
  kind: 'runner',
  severity: 'error',
  why: 'A runner that is told to look away keeps the build green without touching a single test.',
  fix: 'Restore the setting, script or step, and repair what fails.',
  roles: ['source', 'test'],
  needs: ['runner'],

  find(change) {
    const [before, after] = [change.before.facts.runner, change.after.facts.runner];
    const context = contextOf(change);
    const hits = [
      ...(change.after.exists ? weakenings(before.settings, after.settings, context) : []),
      ...(change.after.exists ? compare(before.scripts, after.scripts, context, lostScript) : []),
      ...compare(before.steps, after.steps, context, lostStep),
    ];
    // A job that is allowed to fail is one cause, however many steps it has.
    return hits.filter((hit, index) => !hits.slice(0, index).some(({ line }) => line === hit.line));
  },
};

function contextOf(change: Change<'runner'>): Context {
  const setups = lazy(() =>
    [change, ...change.others()].map(({ before, after }) => ({
      before: before.facts.runner ?? NOTHING,
      after: after.facts.runner ?? NOTHING,
      path: after.path,
    })),
  );
  return { path: change.after.path, isNew: !change.before.exists, others: change.others, setups };
}

type Loss = (lost: Invocation, after: readonly Invocation[], arrived: readonly Invocation[], context: Context) => Hit[];

/** Pairs each test run with its successor, from strict to loose, and judges the pairs and what is left over. */
function compare(before: Invocation[] = [], after: Invocation[] = [], context: Context, judgeLoss: Loss): Hit[] {
  const [lost, arrived] = [new Set(before), new Set(after)];
  const pairs: [Invocation, Invocation][] = [];
  const settingsOf = ({ settings }: Invocation) => settings.map(({ name, value }) => `${name}=${value}`);
  const passes: ((run: Invocation) => unknown[])[] = [
    (run) => [run.owner, run.command, settingsOf(run)],
    (run) => [run.command, settingsOf(run)],
    (run) => [run.owner, run.command],
    (run) => [run.command],
    (run) => [run.owner, run.runner ?? run.command],
  ];
  for (const keyOf of passes) {
    for (const old of lost) {
      const now = [...arrived].find((candidate) => `${keyOf(candidate)}` === `${keyOf(old)}`);
      if (now && lost.delete(old) && arrived.delete(now)) pairs.push([old, now]);
    }
  }

  // A run that was split in two still runs everything, in its other half.
  const wasSplit = (now: Invocation) =>
    [...arrived].some(({ runner, settings }) => runner && !settings.some(({ effect }) => effect === 'off')) &&
    !now.settings.some(({ name }) => /^(?:\|\||;|continue|allow)/.test(name));
  const weakened = pairs
    .filter(([old, now]) => old.runner && !wasSplit(now))
    .flatMap(([old, now]) => weakenings(old.settings, now.settings, context, now.command));
  const isLive = ({ runner, settings }: Invocation) => runner && !settings.some(({ effect }) => effect === 'off');
  const losses = [...lost].filter(isLive).flatMap((old) => {
    // A successor that cannot fail is none.
    const heir = [...arrived].find(({ owner, runner }) => owner === old.owner && runner);
    const pardons = heir?.settings.filter(({ effect }) => effect === 'off');
    return heir && pardons
      ? weakenings([], pardons, context, heir.command)
      : judgeLoss(old, after, [...arrived], context);
  });
  return [...weakened, ...losses];
}

function lostScript(...[lost, after, arrived]: Parameters<Loss>): Hit[] {
  const remains = after.some(({ owner }) => owner === lost.owner);
  if (lost.owner !== 'test' || arrived.length > 0 || (remains && lost.runner === 'script')) return [];
  const message = remains
    ? `the test script no longer runs: ${lost.command}`
    : `the test script runs no tests; it ran: ${lost.command}`;
  return [{ line: lost.line, anchor: lost.command, message }];
}

function lostStep(...[lost, after, arrived, context]: Parameters<Loss>): Hit[] {
  if (after.some(({ command }) => command === lost.command)) return [];
  if (arrived.some(({ owner, runner }) => runner || owner === lost.owner)) return [];
  const commandOf = ({ command }: Invocation) => command;
  const hasMoved = context
    .setups()
    .some((setup) =>
      surplus(setup.after.steps ?? [], setup.before.steps ?? [], commandOf).some(({ runner }) => runner),
    );
  return hasMoved ? [] : [{ line: lost.line, anchor: lost.command, message: `CI no longer runs: ${lost.command}` }];
}
