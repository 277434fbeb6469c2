import type { RunnerSetting, Strictness } from '../../core/facts/tooling.ts';
import { baseName } from '../../core/text.ts';
import { settingsNamed } from '../../runners/index.ts';
import type { ByEffect } from '../../runners/runner.ts';
import { byEffect, setting } from '../../runners/setting.ts';
import type { Source } from '../language.ts';
import type { Entry } from './formats/entry.ts';

/** For each setting, the value that makes it strict and whether it is strict when left out. */
export type StrictnessKeys = Record<string, { strict: boolean; byDefault?: boolean }>;

/** Reads the settings of the runner that a file is named after. */
export function runnerConfig(entriesOf: (source: Source) => Entry[]) {
  return (source: Source) => ({ settings: runnerSettings(entriesOf(source), settingsNamed(baseName(source.path))) });
}

export function runnerSettings(entries: readonly Entry[], keys: ByEffect | undefined): RunnerSetting[] {
  return entries.flatMap(({ path, value, line }) =>
    byEffect(keys).flatMap(([effect, pattern]) => {
      const name = pattern.exec(path)?.[0].replace(/^\./, '');
      if (!name || (effect === 'off' && !isTrue(value))) return [];
      const isNegated = effect === 'include' && value.startsWith('!');
      return isNegated ? setting('exclude', name, value.slice(1), line) : setting(effect, name, value, line);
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
