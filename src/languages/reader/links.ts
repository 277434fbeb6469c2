import type { SyntaxNode } from '../../core/syntax.ts';
import type { Chain, Link } from './dialect.ts';

/** The node types of a call and of `a.b`, and the fields that hold `a` and `b`. */
export interface ChainGrammar {
  call: string;
  member: string;
  owner: string;
  name: string;
}

/** Unrolls `a.b(c).d`, in a grammar where a call holds its `function` and its `arguments`. */
export function unroll(node: SyntaxNode, grammar: ChainGrammar): Omit<Chain, 'is'> {
  const links: Link[] = [];
  let at: SyntaxNode | undefined = node;
  while (at) {
    const given: SyntaxNode | undefined = at.type === grammar.call ? at.field('arguments') : undefined;
    const target: SyntaxNode | undefined = given ? at.field('function') : at;
    const name: SyntaxNode | undefined = target?.type === grammar.member ? target.field(grammar.name) : target;
    const isNamed: boolean = name !== target || name?.type === 'identifier';
    if (!isNamed && !given) break;
    const args = given && (given.type === 'argument_list' ? given.children : [given]);
    links.push({ name: isNamed ? (name?.text ?? '') : '', args, node: at });
    at = isNamed ? target?.field(grammar.owner) : target;
  }
  return { root: at, links: links.reverse() };
}

/** `rows[1:]` reads as `rows.slice`. */
export function asSlice(node: SyntaxNode): Chain | undefined {
  return node.text.endsWith('[:]')
    ? undefined
    : { is: 'chain', root: node.children[0], links: [{ name: 'slice', node }] };
}

/** Syntax that only a test library gives a meaning to reads as a call, which the dialect is then asked about. */
export function asCall(name: string, node: SyntaxNode, args: readonly SyntaxNode[] = []): Chain {
  return { is: 'chain', links: [{ name, args, node }] };
}
