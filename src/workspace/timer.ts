import { cpuMs } from './clock.ts';

export class OutOfTime extends Error {}

/** CPU time for one job, which may be spent in several stretches. */
export interface Budget {
  leftMs: number;
}

/** Charges work to one budget at a time. Whichever was running is paused meanwhile. */
export interface Timer {
  spend<T>(budget: Budget, work: () => T): T;
  spendAsync<T>(budget: Budget, work: () => T | Promise<T>): Promise<T>;
  /** Charges nobody. */
  exempt<T>(work: () => Promise<T>): Promise<T>;
  /** Throws `OutOfTime` once the running budget is spent. */
  tick(): void;
  /** What the running budget has left. Throws if that is nothing. */
  timeLeft(): number;
}

const NOBODY: Budget = { leftMs: Infinity };

/** All budgets together have `totalMs`. Loading code and files is charged to none, so it never costs a verdict. */
export function createTimer(totalMs: number): Timer {
  let totalLeftMs = totalMs;
  let running = NOBODY;
  let runningSince = 0;
  /** The wall clock is far cheaper to read, and the time cannot be up before it says so. */
  let nextLook = Infinity;

  function switchTo(budget: Budget): Budget {
    const previous = running;
    const now = cpuMs();
    if (previous !== NOBODY) {
      previous.leftMs -= now - runningSince;
      totalLeftMs -= now - runningSince;
    }
    if (budget !== NOBODY) budget.leftMs = Math.min(budget.leftMs, totalLeftMs);
    running = budget;
    runningSince = now;
    nextLook = Date.now() + budget.leftMs;
    return previous;
  }

  const timer: Timer = {
    spend(budget, work) {
      const paused = switchTo(budget);
      try {
        return work();
      } finally {
        switchTo(paused);
      }
    },
    async spendAsync(budget, work) {
      const paused = switchTo(budget);
      try {
        return await work();
      } finally {
        switchTo(paused);
      }
    },
    exempt: (work) => timer.spendAsync(NOBODY, work),
    tick() {
      if (Date.now() >= nextLook) timer.timeLeft();
    },
    timeLeft() {
      switchTo(running);
      if (running.leftMs <= 0) throw new OutOfTime('ran out of time');
      return running.leftMs;
    },
  };
  return timer;
}
