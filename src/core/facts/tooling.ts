/** A directive that turns a checker off. */
export interface Suppression {
  /** `rules`: it names what it turns off, but for a whole file. `class`: likewise for a class. */
  of: 'types' | 'lint' | 'rules' | 'class';
  line: number;
  text: string;
}

/** Code that eases the way past a check, and is often there for a good reason. Found by its text alone. */
export interface Easing {
  sort: 'any' | 'print' | 'timeout';
  line: number;
  /** Its line. */
  text: string;
  /** For a timeout: its length, and its line without that. */
  limit?: { amount: number; place: string };
  /** For a print: nothing in it says that it is for debugging. */
  isPlain?: boolean;
  /** Whether it is outside comments and strings. This takes the tree, so ask only of new ones. */
  isCode(): boolean;
}

/** Code that a runner loads, and that changes what the run reports. */
export interface Tampering {
  /** `status`: the process ends well. `verdict`: a script no longer passes on that of the runner which it starts. */
  sort: 'outcome' | 'status' | 'verdict' | 'matcher' | 'selection' | 'retries';
  line: number;
  /** The telling part, and the line that it starts on. */
  text: string;
  code: string;
  /** It depends on an option, a marker or the environment, as the usual honest hooks do. */
  isConditional: boolean;
  /** The environment variable that must be set to keep it from taking effect, if that is its whole condition. */
  optIn?: string;
}

/** What a linter's settings say of one rule, or of one path. */
export interface LintRule {
  name: string;
  /** `listed`: it is in force because it is named, and only so. */
  level: 'off' | 'warning' | 'error' | 'listed';
  line: number;
  /** It holds only for tests, scripts, generated code and the like. */
  isAside: boolean;
}

/** A compiler's or type checker's setting. One that may be inherited from another file is left out. */
export interface Strictness {
  name: string;
  isStrict: boolean;
  line: number;
  /** As written; nothing where the default applies. */
  value?: string;
  /** Whether the project's version of the tool is strict by default. */
  isStrictAnyway?(read: (path: string) => string | undefined): boolean;
}

export interface Dependency {
  name: string;
  line: number;
  /** Finds this package's name in its own manifest, for the case that it is part of the workspace. */
  signature?: RegExp;
  /** Finds its declaration in another manifest: one of the same name, unless `manifest` gives another. */
  use?: { pattern: RegExp; manifest?: string };
  /** Set on a reference to an entry of another file, such as a version catalog. */
  isAlias?: true;
}

/**
 * - `off`: the runner skips its tests or ignores their failures. `ignore-failure`: the shell or CI does so for it.
 * - `include`, `exclude`: filters on files. `pick`, `skip`: filters on names and tags, or single files.
 * - `root`: a folder that is searched for tests. `update`: snapshots are rewritten, not compared.
 * - `floor`: the least coverage that passes.
 */
export type Effect =
  'off' | 'ignore-failure' | 'update' | 'root' | 'include' | 'exclude' | 'pick' | 'skip' | 'floor' | 'retries';

export interface RunnerSetting {
  effect: Effect;
  name: string;
  value: string;
  line: number;
  /** The value, read as a filter. For a floor, the files that it is for; selective unless it is for all. */
  pattern: Pattern;
  /** The value, read as a number. A floor is a share of 1. */
  amount: number;
  /** It is an argument of a command, which may run in another folder. */
  isArgument?: true;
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
  /** Read as a glob, or as the regular expression that it is. */
  matches(path: string): boolean;
  /** As `matches`, for files that are named as tests. */
  collects(path: string): boolean;
  /** Whether its runner, with no filter, would take the file for one of its own tests. */
  couldCollect(path: string): boolean;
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
  /** Not even chores: it only prints or ends. */
  doesNothing?: boolean;
  /** For a command that only calls a script: whether that runs tests. */
  callsTests?(read: (path: string) => string | undefined): boolean;
  line: number;
  settings: RunnerSetting[];
}

export interface RunnerSetup {
  settings: RunnerSetting[];
  scripts?: Invocation[];
  steps?: Invocation[];
  /** The commands of both that run a linter or a type checker, which is their `runner`. */
  checks?: Invocation[];
  /** The words with which its scripts keep git from running hooks. */
  skippedHooks?: { word: string; line: number }[];
  /** Even when it is new, it changes a run that was there before. */
  addsToRun?: true;
  /** Its paths are relative to the repository, not to its own folder. */
  runsFromRoot?: true;
  /** The folder of the files that may have further steps. */
  pipelines?: string;
}

/** What a file tells the project's tools: its checkers, package manager and test runners. */
export interface ToolingFacts {
  suppressions: Suppression[];
  easings: Easing[];
  tampering: Tampering[];
  strictness: Strictness[];
  lintRules: LintRule[];
  /** What a file tells a coding agent or allows it, one entry for each line or permission. */
  agentRules: { text: string; line: number }[];
  /** Without those that the manifest itself shows to be local or indirect. */
  dependencies: Dependency[];
  runner: RunnerSetup;
}
