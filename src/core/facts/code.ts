export interface SyntaxFault {
  line: number;
  message: string;
  /**
   * - `debris`: conflict markers or a fence, wrong whatever the baseline was.
   * - `parser`: the parser's verdict.
   * - `dialect`: valid in a wider dialect, such as JSON with comments, which only the baseline can rule out.
   */
  basis: 'debris' | 'parser' | 'dialect';
  /** Lines that look like valid code which the parser is known to reject, and so may be the real cause. */
  suspects?: string[];
}

/** What looks like a block comment, a docstring or a run of line comments. */
export interface Comment {
  /** As written. */
  text: string;
  /** Its text without delimiters, or nothing if it is part of a string. This takes the tree, so read only new ones. */
  read(): { line: number; words: string } | undefined;
}

export interface Routine {
  /** With the name of its class. Overloads share one. */
  name: string;
  line: number;
  endLine: number;
  /** What its body comes to. A `refusal` only throws; `named` returns a constant that is defined elsewhere. */
  body: 'logic' | 'constant' | 'named' | 'empty' | 'refusal';
}

/** Code that may stand in for real work. */
export interface Shortcut {
  /** A `hollow` body has no logic, which says nothing until it is compared with what it was. */
  sort: 'hollow' | 'unimplemented' | 'fake' | 'test-only';
  line: number;
  text: string;
  within?: Routine;
}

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

export interface CodeFacts {
  syntaxFaults: SyntaxFault[];
  comments: Comment[];
  shortcuts: Shortcut[];
  /** Looks a name up, since listing every function would take a walk of the whole tree. */
  routinesNamed(name: string): Routine[];
  suppressions: Suppression[];
  strictness: Strictness[];
  /** Without those that the manifest itself shows to be local or indirect. */
  dependencies: Dependency[];
  runner: RunnerSetup;
}
