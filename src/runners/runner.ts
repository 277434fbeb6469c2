import type { Effect } from '../core/facts/tooling.ts';

export type ByEffect = Partial<Record<Effect, RegExp>>;

/** All that is known of one test runner. */
export interface Runner {
  /** The program, without its folder, and the arguments with which it runs tests, each followed by a space. */
  command?: RegExp;
  /** Options that give the runner away, and so count behind a script too. One with a value is read as `name=value`. */
  flags?: ByEffect;
  /** Options that mean something else to other programs. */
  ambiguousFlags?: ByEffect;
  /** The dotted paths of the entries in its settings. */
  settings?: ByEffect;
  /** The ways in which it reports a failure. */
  reports?: readonly Report[];
}

/** Where output says which test failed first, why, and how many did. Each pattern's groups make up one line. */
export interface Report {
  what: RegExp;
  /** Tried in order on what follows `what`. */
  why: RegExp[];
  count: RegExp;
}
