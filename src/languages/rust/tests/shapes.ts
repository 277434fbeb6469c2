import type { SyntaxNode } from '../../../core/syntax.ts';
import { asCall, LazyChain } from '../../reader/links.ts';
import {
  block,
  type Chain,
  COMMON_SHAPES,
  list,
  type Shape,
  type TestSyntax,
  type Variable,
  wrapper,
  wrapping,
} from '../../reader/shapes.ts';

/** The standard library's methods, under names that the shared reader knows. */
const METHODS = new Map([
  ['is_empty', 'isEmpty'],
  ['starts_with', 'startsWith'],
  ['ends_with', 'endsWith'],
  ['contains_key', 'containsKey'],
  ['for_each', 'forEach'],
]);

const namesIn = (pattern: SyntaxNode | undefined) => pattern?.text.match(/\b(?!mut\b|ref\b)[a-z]\w*/g) ?? [];

function bound(pattern: SyntaxNode | undefined, value?: SyntaxNode): Variable[] {
  const isWhole = pattern?.type === 'identifier';
  return namesIn(pattern).map((name, index) => ({ name, value, part: isWhole ? undefined : `[${index}]` }));
}

function callable(node: SyntaxNode): Shape {
  const given = node.field('parameters')?.children.filter(({ type }) => !/^(?:self|attribute)_/.test(type)) ?? [];
  return {
    is: 'function',
    name: node.field('name')?.text,
    parameters: given.map((each) => bound(each.field('pattern') ?? each)),
    body: node.field('body'),
  };
}

function variables(node: SyntaxNode): Shape | undefined {
  const [pattern, given] = [node.field('pattern') ?? node.field('name'), node.field('value')];
  // What is mutable may be changed through a reference.
  const value = node.text.startsWith('let mut ') && given?.type.endsWith('_literal') ? undefined : given;
  const names = node.field('name') ? [{ name: pattern?.text ?? '', value }] : bound(pattern, value);
  return names.length > 0 ? { is: 'variables', variables: names } : undefined;
}

function branch(node: SyntaxNode): Shape | undefined {
  const condition = node.field('condition');
  const no = node.field('alternative')?.children[0];
  return condition && { is: 'branch', condition, yes: node.field('consequence'), no };
}

function loop(node: SyntaxNode): Shape | undefined {
  const body = node.field('body');
  return body && { is: 'loop', over: node.field('value'), names: namesIn(node.field('pattern')), body };
}

function operation(node: SyntaxNode): Shape | undefined {
  const left = node.field('left');
  const right = node.children.at(-1);
  const operator = left ? node.field('operator')?.text : node.text.charAt(0);
  if (!left && operator === '*') return wrapping(right);
  return right && operator ? { is: 'operation', operator, left, right } : undefined;
}

function linksOf(node: SyntaxNode | undefined): Omit<Chain, 'is'> {
  const args = node?.type === 'call_expression' ? node.field('arguments')?.children : undefined;
  const callee = args ? node?.field('function') : node;
  const target = callee?.type === 'generic_function' ? callee.field('function') : callee;
  const name = target?.type === 'identifier' ? target : (target?.field('field') ?? target?.field('name'));
  if (!node || !name || !/^(?:identifier|field_expression|scoped_identifier)$/.test(target?.type ?? ''))
    return { root: args ? target : node, links: [] };
  const chain = linksOf(target?.field('value') ?? target?.field('path'));
  chain.links.push({ name: METHODS.get(name.text) ?? name.text, args, node });
  return chain;
}

function call(node: SyntaxNode): Shape | undefined {
  // To iterate over a list is to run over its rows.
  const isIteration = node.text.endsWith('.iter()') || node.text.endsWith('.into_iter()');
  return isIteration ? wrapping(node.field('function')?.field('value')) : new LazyChain(node, linksOf);
}

export const shapes: TestSyntax['shapes'] = {
  ...COMMON_SHAPES,
  source_file: block,
  declaration_list: block,
  mod_item: () => ({ is: 'other' }),
  macro_definition: () => ({ is: 'block', statements: [] }),
  inner_attribute_item: (node) => asCall('#!', node),
  function_item: callable,
  closure_expression: callable,
  let_declaration: variables,
  const_item: variables,
  static_item: variables,
  if_statement: branch,
  for_expression: loop,
  while_expression: loop,
  loop_expression: loop,
  binary_expression: operation,
  unary_expression: operation,
  reference_expression: (node) => wrapping(node.field('value')),
  type_cast_expression: (node) => wrapping(node.field('value')),
  await_expression: wrapper,
  try_expression: (node) => ({ is: 'chain', root: node.children[0], links: [{ name: '?', args: [], node }] }),
  array_expression: list,
  call_expression: call,
  macro_invocation: (node) => asCall(`${node.field('macro')?.text.split('::').at(-1)}!`, node),
};
