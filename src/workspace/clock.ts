import type { Tick } from '../core/check.ts';

export class OutOfTime extends Error {}

/** Limits count CPU time, so that a busy machine costs no detection. */
export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export function today(): string {
  return new Date().toISOString().slice(0, 10);
}

export interface Allowance {
  tick: Tick;
  leftMs(): number;
}

export function allow(ms: number): Allowance {
  const end = cpuMs() + ms;
  const leftMs = () => end - cpuMs();
  // The wall clock is far cheaper to read, and the time cannot be up before it says so.
  let nextLook = Date.now() + ms;
  const tick = () => {
    if (Date.now() < nextLook) return;
    const left = leftMs();
    if (left <= 0) throw new OutOfTime(`took more than ${ms} ms`);
    nextLook = Date.now() + left;
  };
  return { tick, leftMs };
}
