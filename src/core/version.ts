import type { FactName, Facts } from './facts/index.ts';
import type { Role } from './roles.ts';

/** One side of a change. A file that does not exist on this side reads as an empty one. */
export interface Version<K extends FactName = never> {
  path: string;
  role: Role;
  exists: boolean;
  /** The whole file. */
  text: string;
  /** Computed on first use. They leave out the tests and functions that the change cannot have affected. */
  facts: Pick<Facts, K> & Partial<Facts>;
  /** The facts with nothing left out. Those that need a tree cost a parse of the whole file. */
  whole(): Partial<Facts>;
}
