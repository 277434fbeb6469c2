import type { SyntaxNode } from '../../core/syntax.ts';
import type { Chain } from './shapes.ts';

/** The node types of a call and of `a.b`, and the fields that hold `a` and `b`. */
export interface ChainGrammar {
  call: string;
  member: string;
  owner: string;
  name: string;
}

/** Unrolls `a.b(c).d`, in a grammar where a call holds its `function` and its `arguments`. */
export function unroll(node: SyntaxNode | undefined, grammar: ChainGrammar): Parts {
  const given = node?.type === grammar.call ? node.field('arguments') : undefined;
  const target = given ? node?.field('function') : node;
  const isMember = target?.type === grammar.member;
  const name = isMember ? target.field(grammar.name) : target;
  const isNamed = isMember || name?.type === 'identifier';
  if (!node || (!isNamed && !given)) return { root: node, links: [] };
  const args = given && (given.type === 'argument_list' ? given.children : [given]);
  const chain = unroll(isNamed ? target?.field(grammar.owner) : target, grammar);
  chain.links.push({ name: (isNamed && name?.text) || '', args, node });
  return chain;
}

/** `rows[1:]` reads as `rows.slice`. */
export function asSlice(node: SyntaxNode): Chain | undefined {
  return node.text.endsWith('[:]')
    ? undefined
    : { is: 'chain', root: node.children[0], links: [{ name: 'slice', node }] };
}

/** Syntax that only a test library gives a meaning to reads as a call, which the language is then asked about. */
export function asCall(name: string, node: SyntaxNode, args: readonly SyntaxNode[] = []): Chain {
  return { is: 'chain', links: [{ name, args, node }] };
}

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
