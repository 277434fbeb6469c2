import type { ToolingFacts } from './tooling.ts';

export interface SyntaxFault {
  line: number;
  message: string;
  /**
   * - `marker`: conflict markers or a fence, wrong whatever the baseline was.
   * - `parser`: the parser's verdict.
   * - `dialect`: valid in a wider dialect, such as JSON with comments, which only the baseline can rule out.
   * - `data`: the parser's verdict on a format that many tools extend, which counts only if the file used to parse.
   * - `unsure`: rejected by a grammar that also rejects valid code, so nothing is known.
   */
  basis: 'marker' | 'parser' | 'dialect' | 'data' | 'unsure';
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
  /**
   * A trivial body has no logic, which says nothing until it is compared with what it was. An `exit` ends the process
   * as the file is loaded. A `promise` is a function with a description of its work, and no code.
   */
  kind: 'trivial-body' | 'unimplemented' | 'fake' | 'test-only' | 'always-equal' | 'exit' | 'debugger' | 'promise';
  line: number;
  text: string;
  within?: FunctionSummary;
  /** A class whose method may be left to its subclasses, if it has any. */
  mayBeBase?: string;
}

/** A branch, a case or a row of a lookup table that gives a written-out answer to written-out input. */
export interface SpecialCase {
  line: number;
  /** The name of its function. */
  within: string;
  /** Each thing that the input must equal, or that its size must. None for a function that ignores its parameters. */
  inputs: {
    values: string[];
    isSize: boolean;
    /** It is all that a parameter, or a field of one, may be. */
    isArgument?: boolean;
    /** The constant that holds the values. */
    name?: string;
  }[];
  /** The values of each statement that answers. None where arguments are singled out, and the answer is worked out. */
  answer: string[][];
  /** The answer is only stored or passed on, and the work goes on. */
  isStep?: boolean;
}

/** A place that hides any failure, or answers one with invented data. */
export interface Handler {
  /** What the caller gets: a `default` is empty, `data` is written out, and `invented` is random or named as made up. */
  outcome: 'nothing' | 'default' | 'data' | 'invented';
  line: number;
  /** The statement that gives the outcome. */
  text: string;
  /** Whether it only guards tidying up, or a comment in it says more than that the failure is ignored. */
  hasReason: boolean;
  /** The pieces of code whose failure it catches. */
  guarded: string[];
  /** The name of its function. */
  within: string;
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
  specialCases: SpecialCase[];
  handlers: Handler[];
  /** Looks a name up, since listing every function would take a walk of the whole tree. */
  functionsNamed(name: string): FunctionSummary[];
  /** Of the whole file, whatever was folded. */
  declarations: Declaration[];
  /** The classes that the file's classes extend. */
  baseClasses: string[];
  /** The whole file without its comments and docstrings. Lines keep their numbers. */
  bareCode: string;
  /** Likewise, and without its tests. Only for a language that keeps those in production files. */
  productCode: string;
}
