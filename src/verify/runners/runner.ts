import type { Files } from '../../languages/modules/system.ts';
import type { Runner } from '../../runners/runner.ts';
import type { Run } from '../../workspace/shell.ts';

/** How one test runner is found, run, and read. */
export interface TestRunner {
  name: string;
  /** What the rest of Vigía knows of it. */
  known: Runner;
  /** The files that it can run or measure. */
  code: RegExp;
  /** The folder from which it runs this file, if the file is one of its tests. */
  folderFor(path: string, files: Files): string | undefined;
  isEndToEnd?(path: string): boolean;
  /** The files whose text names what it loads before any test. */
  settings?(folder: string, files: Files): string[];
  /** What it writes in a package's folder, whatever it is told. */
  outputs?: readonly string[];
  /** Set if its coverage leaves out files that nothing loaded. Matches a file that has anything to run. */
  runnable?: RegExp;
  /** Throws `Undecidable` if the tests cannot be run. */
  run(job: Job): Promise<Results>;
}

/** One run of a runner. Its paths are relative to `cwd`, with forward slashes. */
export interface Job {
  cwd: string;
  /** The top of the work tree, or of a copy of it. */
  root: string;
  /** The real work tree, where the project's tools are installed. */
  home: string;
  /** `cwd` as git spells it, and the files below `root`. */
  folder: string;
  files: Files;
  tests: readonly string[];
  /** The runner's other tests there. With none, it is left to find the tests itself. */
  others: readonly string[];
  withEndToEnd: boolean;
  /** The files whose coverage is wanted. */
  measured: readonly string[];
  /** A path outside the work tree, for a report. It is removed afterwards. */
  scratch(name: string): string;
  /** Runs a program in `cwd`. Throws `Undecidable` if it is missing, killed or out of time. */
  exec(words: readonly string[], env?: NodeJS.ProcessEnv): Promise<Run>;
  /** Results hold only while this file or folder stays as it is. */
  dependOn(path: string): void;
}

export interface Case {
  /** Absolute, or relative to the job's folder. */
  file?: string;
  /** Its titles, outermost first, joined by ` > `. Empty where a whole file failed. */
  name: string;
  state: 'passed' | 'failed' | 'skipped';
  line?: number;
  /** What went wrong, and the stack or log that may tell where. */
  message?: string;
  detail?: string;
}

/** For each file, whether each line that can run did. */
export type Coverage = Map<string, Map<number, boolean>>;

export interface Results extends Run {
  cases: Case[];
  /** Or why there is none. */
  coverage?: Coverage | string;
}
