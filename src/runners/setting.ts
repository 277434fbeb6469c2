import type { Effect, RunnerSetting } from '../core/facts/tooling.ts';
import { patternOf } from './pattern.ts';
import type { ByEffect } from './runner.ts';

export function setting(effect: Effect, name: string, value: string, line: number): RunnerSetting {
  return { effect, name, value, line, pattern: patternOf(value), amount: amountOf(effect, value) };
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
