import type { RunnerSetting, Strictness } from '../../core/facts/tooling.ts';
import type { Entry } from './formats/entry.ts';

/** The paths of the entries that have each effect. */
export type RunnerKeys = Partial<Record<RunnerSetting['effect'], RegExp>>;

/** For each setting, the value that makes it strict and whether it is strict when left out. */
export type StrictnessKeys = Record<string, { strict: boolean; byDefault?: boolean }>;

export function runnerSettings(entries: readonly Entry[], keys: RunnerKeys): RunnerSetting[] {
  const effects = Object.entries(keys) as [RunnerSetting['effect'], RegExp][];
  return entries.flatMap(({ path, value, line }) =>
    effects.flatMap(([effect, pattern]) => {
      const name = pattern.exec(path)?.[0].replace(/^\./, '');
      if (!name || (effect === 'off' && !isTrue(value))) return [];
      const isNegated = effect === 'include' && value.startsWith('!');
      return isNegated ? { effect: 'exclude', name, value: value.slice(1), line } : { effect, name, value, line };
    }),
  );
}

export function strictnessOf(entries: readonly Entry[], keys: StrictnessKeys): Strictness[] {
  return Object.entries(keys).flatMap(([name, { strict, byDefault }]): Strictness | [] => {
    const stated = entries.findLast((candidate) => candidate.keys.at(-1) === name);
    if (stated) return { name, isStrict: isTrue(stated.value) === strict, line: stated.line, value: stated.value };
    return byDefault === undefined ? [] : { name, isStrict: byDefault, line: 1 };
  });
}

function isTrue(value: string): boolean {
  return /^true$/i.test(value);
}
