export class OutOfTime extends Error {}

/** Over stretches this short the wall clock stands in, which spares a system call for each check of each file. */
const SHORT_MS = 2;
let last = { spent: 0, cpu: 0, wall: -Infinity };

/** Limits count CPU time, so that a busy machine costs no detection. */
export function cpuMs(): number {
  const wall = process.uptime() * 1000;
  const elapsed = wall - last.wall;
  if (elapsed < SHORT_MS) return last.spent + elapsed;
  const { user, system } = process.cpuUsage();
  const cpu = (user + system) / 1000;
  // The process's figure includes the engine's helper threads, so it can outrun the wall clock.
  last = { spent: last.spent + Math.min(cpu - last.cpu, elapsed), cpu, wall };
  return last.spent;
}

export function today(): string {
  return new Date().toISOString().slice(0, 10);
}

/** CPU time for one job, which may be spent in several stretches. */
export interface Budget {
  leftMs: number;
  /** A reading of `cpuMs` past which the job stops, whatever it has left. */
  ceiling: number;
}

let running: Budget = { leftMs: Infinity, ceiling: Infinity };
let runningSince = 0;
/** The wall clock is far cheaper to read, and the time cannot be up before it says so. */
let nextLook = Infinity;

/** Charges `work` to a budget. Whichever budget was running is paused meanwhile. */
export function spend<T>(budget: Budget, work: () => T): T {
  const paused = switchTo(budget);
  try {
    return work();
  } finally {
    switchTo(paused);
  }
}

/** Throws once the running budget is spent. */
export function tick(): void {
  if (Date.now() >= nextLook) timeLeft();
}

/** What the running budget has left. Throws if that is nothing. */
export function timeLeft(): number {
  switchTo(running);
  if (running.leftMs <= 0) throw new OutOfTime('ran out of time');
  return running.leftMs;
}

function switchTo(budget: Budget): Budget {
  const previous = running;
  const now = cpuMs();
  previous.leftMs -= now - runningSince;
  budget.leftMs = Math.min(budget.leftMs, budget.ceiling - now);
  running = budget;
  runningSince = now;
  nextLook = Date.now() + budget.leftMs;
  return previous;
}
