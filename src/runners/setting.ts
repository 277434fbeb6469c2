import type { Effect, RunnerSetting } from '../core/facts/tooling.ts';
import { patternOf } from './pattern.ts';
import type { ByEffect, Runner } from './runner.ts';

export function setting(effect: Effect, name: string, value: string, line: number, runner?: Runner): RunnerSetting {
  const filter = effect === 'floor' ? targetOf(name) : value;
  const pattern = patternOf(spelled(filter, name), runner?.files);
  // An option such as --changed needs no value to leave tests out.
  if (effect === 'pick' && !value) pattern.isSelective = true;
  return { effect, name, value, line, pattern, amount: amountOf(effect, value) };
}

/** Only the setting's name tells a regular expression from a glob, in which `.*` means just the hidden files. */
function spelled(filter: string, name: string): string {
  if (/(?:Regex|Patterns?)$/.test(name) && /^\.[*+]$/.test(filter)) return '**';
  return name.endsWith('Regex') && !/^\/.+\/$/.test(filter) ? `/${filter}/` : filter;
}

/** A floor for some files has their path or glob before the name of the measure. */
function targetOf(floor: string): string {
  return /[/*]/.test(floor) ? floor.replace(/\.\w+$/, '') : '';
}

export function byEffect(patterns: ByEffect = {}): [Effect, RegExp][] {
  return Object.entries(patterns) as [Effect, RegExp][];
}

function amountOf(effect: Effect, value: string): number {
  if (effect !== 'floor') return Number(value);
  // Vitest's `100: true`.
  const number = { true: 1, false: 0 }[value] ?? Number.parseFloat(value);
  // `0.8`, `80` and `80%` are one floor.
  return number > 1 ? number / 100 : number;
}
