import type { SyntaxNode } from '../../core/syntax.ts';
import type { Chain } from './dialect.ts';

type Parts = Omit<Chain, 'is'>;

/** Most chains are subjects, which are only ever spelled: this one visits its nodes when first asked for its links. */
export class LazyChain implements Chain {
  readonly is = 'chain';
  readonly #node: SyntaxNode;
  readonly #read: (node: SyntaxNode) => Parts;
  #parts: Parts | undefined;

  constructor(node: SyntaxNode, read: (node: SyntaxNode) => Parts) {
    this.#node = node;
    this.#read = read;
  }

  get root() {
    return this.#known.root;
  }

  get links() {
    return this.#known.links;
  }

  get #known(): Parts {
    this.#parts ??= this.#read(this.#node);
    return this.#parts;
  }
}
