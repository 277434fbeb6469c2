import type { SyntaxFault } from '../../core/facts/code.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import type { Source } from '../language.ts';
import type { Search } from './nodes.ts';

/** A grammar's names for the nodes that every language has. */
export interface NodeTypes {
  functions: readonly string[];
  classes: readonly string[];
  /** Their last child is the value. */
  variables: readonly string[];
  /** Lists and records that are written out. */
  collections: readonly string[];
  /** Constant if all their parts are. Collections and every `…_literal` count too. */
  constants: readonly string[];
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
  /** A statement that hands a failure to its caller without throwing. */
  failure?: RegExp;
  /** For mocking tools. */
  mocking: Search;
  /** For code that asks whether a test is running. */
  testDetection: Search;
  /** The paths of tools' settings, which differ for tests as a matter of course. */
  toolSetup?: RegExp;
  /** Whether a function is there to be overridden, so that refusing is its job. */
  isAbstract?(func: SyntaxNode): boolean;
}
