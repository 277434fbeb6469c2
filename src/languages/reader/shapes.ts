import type { SyntaxNode } from '../../core/syntax.ts';

/** How a language spells its code, as far as the reader of tests needs to know. */
export interface TestSyntax {
  /** Matches one comment. */
  comment: RegExp;
  /** Tokens with another spelling in facts, such as `nil` for `null`. The empty string drops one. */
  synonyms: Readonly<Record<string, string>>;
  /** Matches the words that say nothing about what a test checks: keywords, and the names of test libraries. */
  noise: Pick<RegExp, 'test'>;
  /** Matches the names that come with the language and only compute, such as `Math`. */
  builtIn: Pick<RegExp, 'test'>;
  /** What code calls its own object, through which it may reach a helper. */
  self?: string;
  /** Objects define their own equality, so comparing one with itself can be a test of that. */
  customEquality?: boolean;
  /** Matches an expression that skips the test when it is thrown. */
  skipException?: RegExp;
  /** Matches a call that only prepares for a test, and whose success is therefore no check. */
  arranges?: RegExp;
  /** Whether a value is true whatever it holds. `isFresh` says that no code has had the chance to change it. */
  isAlwaysTrue?(node: SyntaxNode, isFresh: boolean): boolean;
  /** By node type. The reader looks through a node with no shape, at its children. */
  shapes: Readonly<Record<string, (node: SyntaxNode) => Shape | undefined>>;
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
  | { is: 'loop'; over?: SyntaxNode; condition?: SyntaxNode; names: string[]; body: SyntaxNode }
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

export type ShapeOf<K extends Shape['is']> = Extract<Shape, { is: K }>;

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
  /** Declared beside the file's functions, but only ever called on a value, as Go's methods are. */
  needsReceiver?: boolean;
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

export const block = ({ children }: SyntaxNode): Shape => ({ is: 'block', statements: children });
export const list = ({ children }: SyntaxNode): Shape => ({ is: 'list', items: children });
export const wrapping = (inner: SyntaxNode | undefined): Shape | undefined => inner && { is: 'wrapper', inner };
export const wrapper = ({ children: [inner] }: SyntaxNode) => wrapping(inner);

export function branch(node: SyntaxNode): Shape | undefined {
  const condition = node.field('condition');
  return condition && { is: 'branch', condition, yes: node.field('consequence'), no: node.field('alternative') };
}

/** The node types that most grammars have in common. */
export const COMMON_SHAPES: TestSyntax['shapes'] = {
  block,
  expression_statement: ({ children: [inner] }) => inner && { is: 'statement', inner },
  parenthesized_expression: wrapper,
  if_statement: branch,
  return_statement: ({ children: [value] }) => ({ is: 'exit', from: 'function', value }),
  break_statement: () => ({ is: 'exit', from: 'loop' }),
  continue_statement: () => ({ is: 'exit', from: 'loop' }),
  throw_statement: ({ children: [value] }) => ({ is: 'throw', value }),
};
