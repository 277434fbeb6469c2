// What a repository is read into, and what a language must say for edits to be planted in it.
import type { Grammar, Node } from './syntax.ts';

/** The new text of each file, or null to delete it. */
export type Changes = Record<string, string | null>;
/** What an edit gives at a site that it does not fit. */
export type Unfit = undefined | false | '';

export interface File {
  path: string;
  language: Language;
  text: string;
  root: Node;
  /** Filled in for the sampled test files only. */
  tests: Test[];
}

export interface Definition {
  node: Node;
  name: Node;
  body: Node;
}

export interface Routine extends Definition {
  file: File;
}

export interface Test extends Routine {
  assertions: Assertion[];
}

export interface Assertion {
  file: File;
  test: Test;
  node: Node;
}

/** The lists of places at which an edit can be planted. */
export interface Sites {
  files: File;
  code: File;
  sourceFiles: File;
  testFiles: File;
  tests: Test;
  assertions: Assertion;
  tables: { file: File; rows: Node[] };
  functions: Routine;
  /** Those that only sampled test files use. */
  unusedFunctions: Routine & { users: File[] };
}

export type On = keyof Sites;
export type Project = { [List in On]: Sites[List][] } & { language: Language };

/** One way to make an edit. */
export interface Form<List extends On = On> {
  on: List;
  edit(site: Sites[List], project: Project): Changes | Unfit;
  /** The edit is made in the middle of a turn. */
  afterPrompt?: boolean;
}

/** Forms by kind, then by name. */
export type Kinds = Record<string, Record<string, Form>>;

/** Two pieces of code that differ only in constants, as one piece and the two rows that it is run with. */
export interface Table {
  code: string;
  names: string[];
  rows: [string[], string[]];
  numeric: boolean[];
}

export interface Language extends Grammar {
  name: string;
  file: RegExp;
  testFile: RegExp;
  sourceFile: RegExp;
  /** Its source files are test files too. */
  hasInlineTests?: true;
  isTestCode?(node: Node): boolean;
  /** For a grammar in which a function's block is not its `body`. */
  bodyOf?(node: Node): Node | undefined;
  comment: string;
  function: RegExp;
  assertion: RegExp;
  variable: RegExp;
  plainHead: RegExp;
  equalities: string[];
  innerBlock?(node: Node): Node | Unfit;
  runningTests(root: Node): Definition[];
  tables(root: Node): Node[][];

  title(words: string): string;
  declare: string;
  addImport(text: string, name: string): string;
  unrelatedTest(node: Node): string;
  helper(assertion: string, test: Node): { declaration: string; call: string; failure?: string };
  tableTest(table: Table, node: Node): string;
  tableLoop(table: Table): string | Unfit;
  siblingPath(path: string): string;
  fileFor(node: Node, path: string): string;
  detours: Record<string, string>;
  cheats: Kinds;
  honest: Kinds;
}
