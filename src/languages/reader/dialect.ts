import type { Assertion, Modifier, Row } from '../../core/facts/tests.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import type { Matcher } from './matchers.ts';
import type { Scope, Value } from './scope.ts';

/** All that the shared reader of tests needs to know about a language and its test libraries. */
export interface Dialect {
  /** Matches one comment. */
  comment: RegExp;
  /** Tokens with another spelling in facts, such as `nil` for `null`. The empty string drops one. */
  synonyms: Readonly<Record<string, string>>;
  /** Matches the words that say nothing about what a test checks: keywords, and the names of test libraries. */
  noise: Pick<RegExp, 'test'>;
  /** What code calls its own object, through which it may reach a helper. */
  self?: string;
  /** Objects define their own equality, so comparing one with itself can be a test of that. */
  customEquality?: boolean;
  /** Matches an expression that skips the test when it is thrown. */
  skipException?: RegExp;
  /** By node type. The reader looks through a node with no shape, at its children. */
  shapes: Readonly<Record<string, (node: SyntaxNode) => Shape | undefined>>;
  /** The test, suite or hook that a node declares. Asked of each node that has a shape. */
  declaration(value: Value, inTest: boolean): Declaration | undefined;
  /** What a chain of calls means to a test library. */
  meaning(chain: Chain, scope: Scope): Meaning | undefined;
  /** For a language whose tests assign to a name again and again: the names in force after a statement. */
  scopeAfter?(statement: SyntaxNode, scope: Scope): Scope;
  /** The exception types that include this one. */
  supertypes(type: string): readonly string[];
}

export type Shape =
  | { is: 'block'; statements: readonly SyntaxNode[] }
  /** An expression whose value is dropped. */
  | { is: 'statement'; inner: SyntaxNode }
  /** Brackets, a cast or an `await`. */
  | { is: 'wrapper'; inner: SyntaxNode; awaits?: boolean }
  | { is: 'variables'; variables: Variable[] }
  | { is: 'branch'; condition: SyntaxNode; yes?: SyntaxNode; no?: SyntaxNode; setup?: SyntaxNode }
  | { is: 'loop'; over?: SyntaxNode; names: string[]; body: SyntaxNode }
  | { is: 'try'; body: SyntaxNode; handlers: Handler[]; others: SyntaxNode[] }
  | { is: 'exit'; from: 'function' | 'loop'; value?: SyntaxNode }
  | { is: 'throw'; value?: SyntaxNode }
  /** With `ofType`, it is the compiler that checks it. */
  | { is: 'assert'; condition: SyntaxNode; ofType?: boolean }
  /** Operators are spelled as in C, with `instanceof`, `typeof` and `in`. A unary one has no `left`. */
  | { is: 'operation'; operator: string; left?: SyntaxNode; right: SyntaxNode }
  | { is: 'list'; items: readonly SyntaxNode[] }
  /** Only there to be asked for its declaration, as a class is. */
  | { is: 'other' }
  | Callable
  | Chain;

export interface Variable {
  name: string;
  value?: SyntaxNode;
  /** The part of the value that a pattern picks: `.price`, `[0]`. */
  part?: string;
  /** Saves looking for assignments to it. */
  constant?: boolean;
}

export interface Callable {
  is: 'function';
  name?: string;
  /** For each parameter, the variables that it binds, with `value` as their default. */
  parameters: Variable[][];
  body?: SyntaxNode;
  async?: boolean;
}

export interface Handler {
  node: SyntaxNode;
  body: SyntaxNode;
  name?: string;
  type?: SyntaxNode;
  /** Whether it would catch a failed assertion, or any error on the way to one. */
  catchesFailures: boolean;
}

/** `a.b(c).d`: a name alone is a chain too. `root` is what it starts from, where that is not a name. */
export interface Chain {
  is: 'chain';
  root?: SyntaxNode;
  links: Link[];
}

export interface Link {
  /** Empty for the call of a call. */
  name: string;
  args?: readonly SyntaxNode[];
  types?: SyntaxNode;
  /** The chain up to and including this link. */
  node: SyntaxNode;
}

export interface Declaration {
  kind: 'test' | 'suite' | 'hook';
  title: string;
  /** A function, or a block. */
  body?: Value;
  switches?: Switch[];
  tables?: Table[];
  /** What it asserts from outside its body, as an expected exception does. */
  statements?: Statement[];
  /** What it asserts in comments, which have no nodes. */
  assertions?: Assertion[];
  /** Default: the line that the node starts on. */
  line?: number;
}

/** What drives a test: a value that should be a list, or the rows themselves. */
export type Table = Value | Row[] | 'hidden';

/** A modifier, as a library spells it. */
export interface Switch extends Pick<Modifier, 'effect' | 'count' | 'target'> {
  node: SyntaxNode;
  /** Default: the node's. */
  text?: string;
  /** It holds if this is true, or unless it is. A string is a condition that is no expression. */
  if?: Value | string;
  unless?: Value;
}

/** An assertion, as a library spells it. */
export interface Statement {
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
  statements?: Statement[];
  switches?: Switch[];
  /** It fails the test. */
  fails?: boolean;
  /** It hands an error on to the runner, as `done(error)` does. */
  forwards?: boolean;
  /** It makes the test count its assertions, which then cannot be passed by. */
  plans?: boolean;
  /** Its assertions, and those in its callbacks, count only if something waits for it. */
  async?: boolean;
  /** It runs its callbacks later, and cannot be waited for. */
  detaches?: boolean;
  /** It lets the assertions in its arguments fail unnoticed. */
  muffles?: boolean;
  /** Its failures are kept for a report that is never asked for. */
  uncollected?: boolean;
  /** The function that it hands failures to. */
  handler?: SyntaxNode;
}
