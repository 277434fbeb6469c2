import type { SyntaxFault } from '../../core/facts/code.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import type { Extractors, Source } from '../language.ts';
import { commentsOf, suppressionsOf } from './comments.ts';
import { explained, openingFence } from './debris.ts';
import { routinesOf } from './routines.ts';
import { shortcutsOf } from './shortcuts.ts';

/** What the shared readers need to know about a language. Patterns that search a file are global. */
export interface Dialect {
  faults(source: Source): SyntaxFault[] | undefined;
  /** Searches for where a comment may start. */
  commentOpener: RegExp;
  /** The node types of functions. */
  routines: readonly string[];
  /** Searches for the start of a body's first statement, where that may be its only work. */
  hollow: RegExp;
  /** A word that may appear in a constant. */
  constantWord: RegExp;
  /** A statement that does no work of its own, such as logging. */
  idle: RegExp;
  /** The start of a statement that gives up. */
  refusal: RegExp;
  /** Searches for mocking tools. */
  mocking: RegExp;
  /** Searches for code that asks whether a test is running. */
  testProbe: RegExp;
  /** Searches for directives that turn a checker off. The group `types` is set for a type checker's. */
  suppression: RegExp;
  /** Whether a function is there to be overridden, so that refusing is its job. */
  isAbstract?(routine: SyntaxNode): boolean;
}

export function extractorsFor(dialect: Dialect): Extractors {
  return {
    syntaxFaults(source) {
      const fence = openingFence(source.text);
      if (fence) return [fence];
      const faults = source.text ? dialect.faults(source) : [];
      return faults && explained(source.text, faults);
    },
    comments: (source) => commentsOf(source, dialect),
    shortcuts: (source) => shortcutsOf(source, dialect),
    routines: (source) => routinesOf(source, dialect),
    suppressions: (source) => suppressionsOf(source, dialect),
  };
}
