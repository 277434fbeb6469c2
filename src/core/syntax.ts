/** A node of a syntax tree. Children are fetched from the parser on first use, so a walk pays only for what it visits. */
export interface SyntaxNode {
  readonly type: string;
  readonly start: number;
  readonly end: number;
  readonly text: string;
  readonly line: number;
  readonly parent: SyntaxNode | undefined;
  /** The name of the field that this node fills in its parent. */
  readonly fieldName: string | undefined;
  /** Named children, without comments. */
  readonly children: readonly SyntaxNode[];
  /** Every child, tokens and comments included. */
  readonly parts: readonly SyntaxNode[];
  field(name: string): SyntaxNode | undefined;
  fields(name: string): SyntaxNode[];
  /** The smallest node that covers the offset: the cheap way from a regular expression's match into the tree. */
  at(offset: number): SyntaxNode;
  /** Descendants of these types, in source order. Visits everything below this node. */
  find(...types: string[]): SyntaxNode[];
}

export interface SyntaxTree {
  root: SyntaxNode;
  /** The outermost nodes that the grammar rejected, and the empty ones that it made up to recover. */
  rejected(): SyntaxNode[];
}

export type Grammar = 'typescript' | 'tsx' | 'java' | 'python' | 'go' | 'rust' | 'c_sharp' | 'kotlin';

type Leaf = Pick<SyntaxNode, 'type' | 'text'>;

/** Gives a grammar's nodes the names that most grammars use, so that shared code need not know its own. */
export interface NodeNames {
  typeOf?(node: Leaf): string | undefined;
  /** For a node that fills no field. `previous` is the part before it. */
  fieldOf?(node: Leaf, parent: Leaf, previous: Leaf | undefined): string | undefined;
  /** Whether a node only wraps others, which then take its place and its field. */
  isWrapper?(node: Leaf): boolean;
}
