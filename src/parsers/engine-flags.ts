/** The launcher gives each chunk of the bundle this, since it keeps bytecode for each set of flags. */
type Chunk = NodeJS.Module & { addEngineFlag?(flag: string): void };

function addFlags(...flags: string[]): void {
  for (const flag of flags) (module as Chunk).addEngineFlag?.(flag);
}

/**
 * For a process that goes on to judge files. The optimizing compiler of Node 20 spends more time on the recursive
 * readers than they take to run, and that time counts against every limit.
 */
export function turnOffOptimizer(): void {
  addFlags('--no-opt');
}

/** It would take longer than the process lives. */
export function turnOffWasmOptimizer(): void {
  addFlags('--no-wasm-dynamic-tiering', '--no-wasm-tier-up');
}
