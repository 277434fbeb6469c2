import type { SyntaxFault } from '../../core/facts/code.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import type { Extractors, Source } from '../language.ts';
import { commentsOf, suppressionsOf } from './comments.ts';
import { explained } from './debris.ts';
import type { Search } from './nodes.ts';
import { routinesNamed } from './routines.ts';
import { shortcutsOf } from './shortcuts.ts';

/** What the shared readers need to know about a language. */
export interface Dialect {
  /** Nothing for a file whose syntax cannot be judged at all. */
  faults(source: Source): SyntaxFault[] | undefined;
  /** Global. Its first group is a comment; whatever else it matches is passed over. */
  comments: RegExp;
  /** The node types of functions. */
  routines: readonly string[];
  /** Global. Matches in every function that may be without logic. */
  hollow: RegExp;
  /** Names of constants, and of calls that are constant if their arguments are. */
  constants: readonly string[];
  /** How statements start that do no work of their own, such as logging. */
  idle: readonly string[];
  /** How statements start that give up. */
  refusals: readonly string[];
  /** For mocking tools. */
  mocking: Search;
  /** For code that asks whether a test is running. */
  testProbe: Search;
  /** For directives that turn a checker off. The group `types` is set for a type checker's. */
  suppression: Search;
  /** Whether a function is there to be overridden, so that refusing is its job. */
  isAbstract?(routine: SyntaxNode): boolean;
}

export function extractorsFor(dialect: Dialect): Extractors {
  return {
    syntaxFaults: (source) => explained(source.text, () => dialect.faults(source)),
    comments: (source) => commentsOf(source, dialect),
    shortcuts: (source) => shortcutsOf(source, dialect),
    routinesNamed: (source) => (name) => routinesNamed(name, source, dialect),
    suppressions: (source) => suppressionsOf(source, dialect),
  };
}
