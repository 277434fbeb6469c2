import type { Modifier, Row } from '../../core/facts/tests.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import type { Source } from '../language.ts';
import type { Matcher } from './matchers.ts';
import type { Scope, TestFile, Value } from './scope.ts';
import type { Chain, TestSyntax } from './shapes.ts';

/** All that the shared reader of tests needs to know about a language and its test libraries. */
export interface TestLanguage extends TestSyntax {
  /** The test, suite or hook that a node declares. Asked of each node that has a shape. */
  declaration(value: Value, inTest: boolean): Declaration | undefined;
  /** What a chain of calls means to a test library. */
  meaning(chain: Chain, scope: Scope): Meaning | undefined;
  /** What a comment before a statement asserts about it. */
  commentOn?(statement: Value): RawAssertion | undefined;
  /** The files whose helpers this one can use: those that it imports, and those whose names it sees anyway. */
  neighbours(file: TestFile): Source[];
  /** Matches a line that defines a function, a class or a table of this name. */
  definitionOf(name: string): RegExp;
  /** Whether a file in which no test is found may still have some. Default: it may. */
  mayHideTests?(text: string): boolean;
  /** As the language's descriptor has it. */
  hasInlineTests?(text: string): boolean;
  /** For a language whose tests assign to a name again and again: the names in force after a assertion. */
  scopeAfter?(assertion: SyntaxNode, scope: Scope): Scope;
}

export interface Declaration {
  kind: 'test' | 'suite' | 'hook';
  title: string;
  /** A function, or a block. */
  body?: Value;
  modifiers?: RawModifier[];
  tables?: Table[];
  bases?: string[];
  /** The functions that its runner calls for it, as pytest does the fixtures that it names. */
  fixtures?: Value[];
  /** What it asserts from outside its body, as an expected exception does. */
  assertions?: RawAssertion[];
  /** Default: the line that the node starts on. */
  line?: number;
}

/** What drives a test: a value that should be a list, or the rows themselves. */
export type Table = Value | Row[] | 'hidden';

/** A modifier, as a library spells it. */
export interface RawModifier extends Pick<Modifier, 'effect' | 'count' | 'target'> {
  node: SyntaxNode;
  /** Default: the node's. */
  text?: string;
  /** It holds if this is true, or unless it is. A string is a condition that is no expression. */
  if?: Value | string;
  unless?: Value;
}

/** An assertion, as a library spells it. */
export interface RawAssertion {
  matcher: Matcher;
  subject?: Value;
  /** What is asserted about, within the subject: `.message`. */
  part?: string;
  /** The matcher's arguments, without any message. */
  args: Value[];
  /** For messages: `toBe(1700)`. */
  label: string;
  /** The distance allowed, where the library does not simply take it as the second argument. */
  slack?: number;
  incidental?: boolean;
  /** The library makes it hold whatever the code does. */
  vacuous?: boolean;
  alternatives?: number;
}

export interface Meaning {
  assertions?: RawAssertion[];
  modifiers?: RawModifier[];
  /** It fails the test. */
  fails?: boolean;
  /** It hands an error on to the runner, as `done(error)` does. */
  forwards?: boolean;
  /** It makes the test count its assertions, which then cannot be passed by. */
  countsAssertions?: boolean;
  /** Its assertions, and those in its callbacks, count only if something waits for it. */
  async?: boolean;
  /** It runs its callbacks later, and cannot be waited for. */
  runsLater?: boolean;
  /** It only describes work, which is done when something asks for the result. */
  isLazy?: boolean;
  /** It lets the assertions in its arguments fail unnoticed. */
  swallowsFailures?: boolean;
  /** Its failures are kept for a report that is never asked for. */
  uncollected?: boolean;
  /** The block that it expects to throw. */
  mustThrow?: SyntaxNode;
  /** It puts back the code that the test replaced: all of it, or this target. */
  restores?: true | string;
  /** The function that it hands failures to. */
  handler?: SyntaxNode;
}
