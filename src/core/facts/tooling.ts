/** A directive that turns a checker off. */
export interface Suppression {
  of: 'types' | 'lint';
  line: number;
  text: string;
}

/** A compiler's or type checker's setting. One that may be inherited from another file is left out. */
export interface Strictness {
  name: string;
  isStrict: boolean;
  line: number;
  /** As written; nothing where the default applies. */
  value?: string;
}

export interface Dependency {
  name: string;
  line: number;
  /** Finds this package's name in its own manifest, for the case that it is part of the workspace. */
  signature?: RegExp;
  /** Set on a reference to an entry of another file, such as a version catalog. */
  isAlias?: true;
}

/**
 * - `off`: the runner skips its tests or ignores their failures. `ignore-failure`: the shell or CI does so for it.
 * - `include`, `exclude`: filters on files. `pick`, `skip`: filters on names and tags, or single files.
 * - `floor`: the least coverage that passes.
 */
export type Effect = 'off' | 'ignore-failure' | 'include' | 'exclude' | 'pick' | 'skip' | 'floor' | 'retries';

export interface RunnerSetting {
  effect: Effect;
  name: string;
  value: string;
  line: number;
  /** The value, read as a filter. */
  pattern: Pattern;
  /** The value, read as a number. A floor is a share of 1. */
  amount: number;
}

/** A filter on tests. Paths are relative to the folder of its file. */
export interface Pattern {
  /** It names a test file, rather than a place or a convention such as `*.test.ts`. */
  namesTest: boolean;
  /** It names a kind of tests that usually have a runner of their own. */
  namesOtherSuite: boolean;
  isSelective: boolean;
  /** Whether a text has the words that tell this filter from others. */
  isNamedIn(text: string): boolean;
  /** Read as a glob. */
  matches(path: string): boolean;
  /** As `matches`, for files that are named as tests. */
  collects(path: string): boolean;
  /** Whether one of these tests has all of its literal parts, whatever the notation round them. */
  mayCover(paths: readonly string[]): boolean;
}

/** A command of a script or a CI job that may run tests. */
export interface Invocation {
  /** The name of its script or job. */
  owner: string;
  /** Without what `settings` describes. */
  command: string;
  /** Nothing for a command that is not known to run tests. */
  runner?: string;
  /** Set on a script or step that does only chores. */
  isIdle?: true;
  line: number;
  settings: RunnerSetting[];
}

export interface RunnerSetup {
  settings: RunnerSetting[];
  scripts?: Invocation[];
  steps?: Invocation[];
  /** The folder of the files that may have further steps. */
  pipelines?: string;
}

/** What a file tells the project's tools: its checkers, package manager and test runners. */
export interface ToolingFacts {
  suppressions: Suppression[];
  strictness: Strictness[];
  /** Without those that the manifest itself shows to be local or indirect. */
  dependencies: Dependency[];
  runner: RunnerSetup;
}
