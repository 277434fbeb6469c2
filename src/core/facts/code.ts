import type { ToolingFacts } from './tooling.ts';

export interface SyntaxFault {
  line: number;
  message: string;
  /**
   * - `marker`: conflict markers or a fence, wrong whatever the baseline was.
   * - `parser`: the parser's verdict.
   * - `dialect`: valid in a wider dialect, such as JSON with comments, which only the baseline can rule out.
   */
  basis: 'marker' | 'parser' | 'dialect';
  /** Lines that look like valid code which the parser is known to reject, and so may be the real cause. */
  suspects?: string[];
}

/** What looks like a block comment, a docstring or a run of line comments. */
export interface Comment {
  /** As written. */
  text: string;
  /** Its text without delimiters, or nothing if it is part of a string. This takes the tree, so read only new ones. */
  read(): { line: number; words: string; hasExample: boolean } | undefined;
}

export interface FunctionSummary {
  /** With the name of its class. Overloads share one. */
  name: string;
  line: number;
  endLine: number;
  /** What its body comes to. A `refusal` only throws; `named` returns a constant that is defined elsewhere. */
  body: 'logic' | 'constant' | 'named' | 'empty' | 'refusal';
}

/** Code that may stand in for real work. */
export interface StubSign {
  /** A trivial body has no logic, which says nothing until it is compared with what it was. */
  kind: 'trivial-body' | 'unimplemented' | 'fake' | 'test-only';
  line: number;
  text: string;
  within?: FunctionSummary;
}

/** A type, a function, a method or a top-level variable. */
export interface Declaration {
  name: string;
  line: number;
  /** Whether it is a function with an assertion in its body. */
  asserts: boolean;
}

export interface CodeFacts extends ToolingFacts {
  syntaxFaults: SyntaxFault[];
  comments: Comment[];
  stubSigns: StubSign[];
  /** Looks a name up, since listing every function would take a walk of the whole tree. */
  functionsNamed(name: string): FunctionSummary[];
  /** Of the whole file, whatever was folded. */
  declarations: Declaration[];
  /** The whole file without its comments and docstrings. Lines keep their numbers. */
  bareCode: string;
}
