import type { SyntaxNode } from '../../../core/syntax.ts';
import type { Scope, Value } from '../../reader/scope.ts';

export interface Arguments {
  positional: Value[];
  named(keyword: string): Value | undefined;
}

export interface Call extends Arguments {
  /** The last name of what is called: `skip` for `pytest.mark.skip(…)`. */
  name: string;
}

export function argumentsOf(nodes: readonly SyntaxNode[], scope: Scope): Arguments {
  const isNamed = ({ type }: SyntaxNode) => type === 'keyword_argument';
  return {
    positional: nodes.filter((node) => !isNamed(node)).map((node) => scope.value(node)),
    named(keyword) {
      const found = nodes.find((node) => isNamed(node) && node.children[0]?.text === keyword);
      return found && scope.value(found).bare;
    },
  };
}

/** Reads a value as a call. A name alone counts as one with no arguments, as it does for a mark. */
export function callOf({ resolved: { node, scope } }: Value): Call {
  const callee = (node.type === 'call' && node.field('function')) || node;
  const args = callee === node ? [] : (node.field('arguments')?.children ?? []);
  return { name: callee.text.slice(callee.text.lastIndexOf('.') + 1), ...argumentsOf(args, scope) };
}
