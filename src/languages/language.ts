import type { FactName, Facts } from '../core/facts/index.ts';
import type { Role } from '../core/roles.ts';
import type { Grammar, SyntaxTree } from '../core/syntax.ts';
import type { Layout } from './outline.ts';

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

export interface Language {
  grammar?: Grammar;
  /** The grammar rejects much valid code, so another parser gives the verdict on syntax. */
  grammarHasGaps?: true;
  layout?: Layout;
  facts: Extractors;
}
