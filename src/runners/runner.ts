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
  /** The word of its command after which folders say where to look for tests. */
  takesFolders?: RegExp;
  /** The endings of the files that it runs. Default: those of JavaScript and TypeScript. */
  files?: RegExp;
  /** The dotted paths of the entries in its settings. One that ends in `(?==…)` counts only with that value. */
  settings?: ByEffect;
  output?: Output;
}
