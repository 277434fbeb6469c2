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
