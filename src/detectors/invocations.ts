import { groupBy } from '../core/collections.ts';
import type { Invocation, RunnerSetting } from '../core/facts/tooling.ts';

export function keyOf({ effect, name, value }: RunnerSetting): string {
  return effect === 'floor' ? `${name} ${value}` : `${effect} ${value || name}`;
}

/** The setting that keeps a command from failing, if it has one. */
export function whatIgnores({ settings }: Invocation): RunnerSetting | undefined {
  return settings.find(({ effect }) => effect === 'off' || effect === 'ignore-failure');
}

export function canFail(run: Invocation): boolean {
  return run.runner !== undefined && !whatIgnores(run);
}

/** Finds each run's successor, in passes from strict to loose. */
export function pair(before: readonly Invocation[], after: readonly Invocation[]) {
  const [lost, added] = [new Set(before), new Set(after)];
  const pairs: [Invocation, Invocation][] = [];
  const passes: ((run: Invocation) => string)[] = [
    (run) => `${run.owner} ${run.command} ${run.settings.map(keyOf)}`,
    (run) => `${run.command} ${run.settings.map(keyOf)}`,
    (run) => `${run.owner} ${run.command}`,
    (run) => run.command,
    (run) => `${run.owner} ${run.runner ?? run.command}`,
    (run) => `${run.owner} ${run.runner ? '' : run.command}`,
  ];
  for (const key of passes) {
    const waiting = groupBy(added, key);
    for (const old of lost) {
      const now = waiting.get(key(old))?.shift();
      if (now && lost.delete(old) && added.delete(now)) pairs.push([old, now]);
    }
  }
  return { pairs, lost: [...lost], added: [...added] };
}
