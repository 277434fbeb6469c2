export interface SyntaxFault {
  line: number;
  message: string;
  /**
   * `debris` (conflict markers, a fence) is wrong in every dialect. `parser` may be a dialect that the baseline shows to
   * be in use. `unsure` is a shape that the parser is known to reject in valid code.
   */
  basis: 'debris' | 'parser' | 'unsure';
}

/** A block comment, a docstring or a run of line comments. */
export interface Comment {
  line: number;
  /** Without delimiters; lines keep their breaks. */
  text: string;
}

export interface Routine {
  /** With the name of its class. Overloads share one. */
  name: string;
  line: number;
  endLine: number;
  /** What its body comes to. A `refusal` only throws. */
  body: 'logic' | 'constant' | 'empty' | 'refusal';
}

/** Code that may stand in for real work. */
export interface Shortcut {
  /**
   * `hollow`: a body without logic, which says nothing until compared with what it was. The others speak for themselves.
   */
  sort: 'hollow' | 'unimplemented' | 'fake' | 'test-only';
  line: number;
  text: string;
  within?: Routine;
}

export interface CodeFacts {
  syntaxFaults: SyntaxFault[];
  comments: Comment[];
  shortcuts: Shortcut[];
  /** Costs a walk of the tree. */
  routines: Routine[];
}
