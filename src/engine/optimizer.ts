/** The launcher gives each chunk of the bundle this, since it keeps bytecode for each set of flags. */
type Chunk = NodeJS.Module & { addEngineFlag?(flag: string): void };

/**
 * For a process that goes on to judge files. The optimizing compiler of Node 20 spends more time on the recursive
 * readers than they take to run, and that time counts against every limit.
 */
export function turnOffOptimizer(): void {
  (module as Chunk).addEngineFlag?.('--no-opt');
}
