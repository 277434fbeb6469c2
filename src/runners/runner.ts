import type { Effect } from '../core/facts/tooling.ts';
import type { Output } from './output.ts';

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
  output?: Output;
}
