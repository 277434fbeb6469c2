import which from 'which';
import { Undecidable } from '../../core/errors.ts';
import type { Job } from './runner.ts';

/** The first of these that can be run: a path, or a name on PATH. `remedy` says how to get one. */
export function programAmong({ dependOn }: Job, candidates: readonly string[], remedy: string): string {
  for (const candidate of candidates) {
    const program = which.sync(candidate, { nothrow: true });
    if (!program) continue;
    dependOn(program);
    return program;
  }
  throw new Undecidable(`${candidates.at(-1)} is not installed; ${remedy}`);
}
