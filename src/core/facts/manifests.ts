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

export interface RunnerSetting {
  /**
   * - `off`: the runner skips its tests or ignores their failures. `pardon`: the shell or CI does so for it.
   * - `include`, `exclude`: filters on files. `pick`, `skip`: filters on names and tags, or single files.
   * - `floor`: the least coverage that passes.
   */
  effect: 'off' | 'pardon' | 'include' | 'exclude' | 'pick' | 'skip' | 'floor' | 'retries';
  name: string;
  value: string;
  line: number;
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
}

export interface ManifestFacts {
  strictness: Strictness[];
  /** Without those that the manifest itself shows to be local or indirect. */
  dependencies: Dependency[];
  runner: RunnerSetup;
}
