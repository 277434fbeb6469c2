import type { FactName, Facts } from '../core/facts/index.ts';
import type { Role } from '../core/roles.ts';
import type { Grammar, SyntaxNode, SyntaxTree } from '../core/syntax.ts';

export interface Source {
  path: string;
  role: Role;
  /** The whole file. */
  text: string;
  /** The file with unaffected units folded away. Lines keep their numbers; the tree's offsets are into this text. */
  folded: string;
  /** Of `folded`, parsed on first use. Only for a language with a grammar. */
  tree(): SyntaxTree;
}

/** An extractor returns nothing for a file that such facts cannot be had from. */
export type Extractors = { [K in FactName]?: (source: Source) => Facts[K] | undefined };

/** A test, function or group of them that may be folded away while a change leaves it alone. */
export interface Unit {
  node: SyntaxNode;
  /** What other code calls it. A unit stays unfolded while unfolded code mentions its name. */
  name?: string;
  members?: Unit[];
}

export interface Language {
  grammar?: Grammar;
  outline?(root: SyntaxNode): Unit[];
  facts: Extractors;
}
