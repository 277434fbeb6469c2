import type { SyntaxFault } from '../../core/facts/code.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import type { Source } from '../language.ts';
import type { Search } from './nodes.ts';

/** A grammar's names for the nodes that every language has. */
export interface NodeTypes {
  functions: readonly string[];
  /** Other code that does not run where it stands, such as a lambda. */
  bodies: readonly string[];
  classes: readonly string[];
  /** Their last child is the value. */
  variables: readonly string[];
  /** Lists and records that are written out. */
  collections: readonly string[];
  /** Constant if all their parts are. Collections and every `…_literal` count too. */
  constants: readonly string[];
  /** `if` and its like, as statements and as expressions. */
  branches: readonly string[];
  /** The cases of a `switch`, and the nodes that group the values of one. */
  cases: readonly string[];
  labels: readonly string[];
  /** Their children may be pairs of a key and a value. */
  tables: readonly string[];
}

/** Code that takes over when other code fails. */
export interface Catch {
  /** Whether it names the failures that it expects. */
  isNarrow?: boolean;
  node: SyntaxNode;
  /** A block, or an expression. Missing where the failure is simply dropped. */
  body?: SyntaxNode;
  /** The pieces of code whose failure it catches. */
  guarded: string[];
}

/** All that the readers in this folder know about a language. */
export interface CodeTable {
  /** Nothing for a file whose syntax cannot be judged at all. */
  faults(source: Source): SyntaxFault[] | undefined;
  nodes: NodeTypes;
  /** Global. Its first group is a comment; whatever else it matches is passed over. */
  comments: RegExp;
  /** Global. The group that matched is the name; it is called `type` for what cannot be a function. */
  declarations: RegExp;
  assertion: RegExp;
  /** Global. Matches in every function that may be without logic. */
  trivialBody: RegExp;
  /** Names of constants, and of calls that are constant if their arguments are. */
  constants: readonly string[];
  /** How statements start that do no work of their own, such as logging. */
  idle: readonly string[];
  /** How statements start that give up. */
  refusals: readonly string[];
  /** For the name in the call with which the language itself marks code as unwritten. */
  unfinished?: Search;
  /** A statement that hands a failure to its caller without throwing. */
  failure?: RegExp;
  /** For mocking tools. */
  mocking: Search;
  /** Whether the file is itself part of the mocking tool that a match names. */
  isOwnLibrary?(match: string, text: string): boolean;
  /** For code that asks whether a test is running. */
  testDetection: Search;
  /** For a way into each place that may catch failures, from where `catchAt` goes on. */
  catching: Search;
  catchAt(leaf: SyntaxNode): Catch | undefined;
  /** For calls that end the process with success. */
  exit: Search;
  /** Whether a function runs as its file is loaded, or as the process ends. */
  runsUnasked?(func: SyntaxNode): boolean;
  /** For code that stops in a debugger. */
  breakpoint?: Search;
  /** The methods that compare two values, and what each returns for equal ones, in lowercase. */
  equality: Record<string, string>;
  /** The keys and values of a table whose rows are not nodes of their own. */
  pairsOf?(table: SyntaxNode): (SyntaxNode | undefined)[][] | undefined;
  /** The paths of tools' settings, which differ for tests as a matter of course. */
  toolSetup?: RegExp;
  /** Whether a function is there to be overridden, so that refusing is its job. */
  isAbstract?(func: SyntaxNode): boolean;
}
