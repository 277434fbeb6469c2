import type { SyntaxNode } from '../../../core/syntax.ts';
import { wordsIn } from '../../../core/words.ts';
import { LazyChain } from '../../reader/links.ts';
import {
  block,
  type Chain,
  COMMON_SHAPES,
  type Handler,
  type Shape,
  type TestSyntax,
  wrapper,
  wrapping,
} from '../../reader/shapes.ts';

const CATCHES_FAILURES = /^(?:Throwable|Error|Exception|RuntimeException|Assertion\w*Error)$/;
const LIST_FACTORY = /^(?:list|set|array|sequence|mutableList)Of[(<]/;

const other = (): Shape => ({ is: 'other' });
const nameOf = ({ children: [name] }: SyntaxNode) => name?.text ?? '';

function loop(node: SyntaxNode): Shape | undefined {
  const [first, over] = node.children;
  const body = node.children.find(({ type }) => type === 'block') ?? node.children.at(-1);
  if (node.type !== 'for_statement') return body && { is: 'loop', names: [], body };
  return body && { is: 'loop', over, names: wordsIn(first?.text ?? ''), body };
}

function callable(node: SyntaxNode): Shape {
  const parameters = node.field('parameters')?.children.filter(({ type }) => type === 'parameter') ?? [];
  return {
    is: 'function',
    name: node.field('name')?.text,
    parameters: parameters.map((each) => [{ name: nameOf(each) }]),
    body: node.field('body'),
  };
}

function lambda(node: SyntaxNode): Shape {
  const names = node.field('parameters')?.children.map(nameOf) ?? ['it'];
  return { is: 'function', parameters: names.map((name) => [{ name }]), body: bodyOf(node) };
}

/** A node that the grammar does not make, as a variation of one that it does. */
function variant(node: SyntaxNode, changes: Partial<SyntaxNode>): SyntaxNode {
  const { type, start, end, text, line, parent, fieldName, parts, children } = node;
  return {
    ...{ type, start, end, text, line, parent, fieldName, parts, children },
    field: (name) => node.field(name),
    fields: (name) => node.fields(name),
    at: (offset) => node.at(offset),
    find: (...types) => node.find(...types),
    ...changes,
  };
}

/** A lambda's statements have no block round them. */
function bodyOf(node: SyntaxNode): SyntaxNode {
  const children = node.children.filter(({ fieldName }) => fieldName !== 'parameters');
  return variant(node, { type: 'block', children, parent: node });
}

/** The grammar reads `!a.b()` as `(!a).b()`. */
function negation(node: SyntaxNode): Shape | undefined {
  return node.text.startsWith('!') ? { is: 'operation', operator: '!', right: withoutNot(node) } : undefined;
}

function withoutNot(node: SyntaxNode): SyntaxNode {
  const [first, ...rest] = node.children;
  if (!first || first.start > node.start) return first ?? node;
  return variant(node, { start: node.start + 1, text: node.text.slice(1), children: [withoutNot(first), ...rest] });
}

function variables(node: SyntaxNode): Shape {
  const target = node.children.find(({ type }) => type.endsWith('variable_declaration'));
  const equals = node.parts.find(({ type }) => type === '=');
  const value = equals && node.children.find(({ start }) => start > equals.start);
  const constant = node.parts.some(({ type }) => type === 'val');
  if (target?.type === 'variable_declaration')
    return { is: 'variables', variables: [{ name: nameOf(target), value, constant }] };
  const parts = target?.children.map((each, index) => ({ name: nameOf(each), value, part: `[${index}]`, constant }));
  return { is: 'variables', variables: parts ?? [] };
}

function linksOf(node: SyntaxNode | undefined): Omit<Chain, 'is'> {
  if (!node) return { links: [] };
  const [first, second, third] = node.children;
  if (node.type === 'identifier') return { links: [{ name: node.text, node }] };
  if (node.type === 'navigation_expression' || node.type === 'infix_expression') {
    const chain = linksOf(first);
    chain.links.push({ name: second?.text ?? '', args: third && [third], node });
    return chain;
  }
  return node.type === 'call_expression' ? callOf(node) : { root: node, links: [] };
}

/** A lambda after the brackets is one more argument. */
function callOf(node: SyntaxNode): Omit<Chain, 'is'> {
  const [callee, ...rest] = node.children;
  const chain = linksOf(callee);
  const given = node.field('arguments')?.children;
  const last = chain.links.at(-1);
  const link = last && !(last.args && given) ? chain.links.pop() : undefined;
  const args = [...(link?.args ?? []), ...(given ?? []), ...rest.filter(({ type }) => type === 'lambda')];
  const types = rest.find(({ type }) => type === 'type_arguments') ?? link?.types;
  chain.links.push({ name: link?.name ?? '', args, types, node });
  return chain;
}

const chain = (node: SyntaxNode) => new LazyChain(node, linksOf);

function call(node: SyntaxNode): Shape {
  const items = LIST_FACTORY.test(node.text) && node.children[0]?.type === 'identifier' && node.field('arguments');
  return items ? { is: 'list', items: items.children } : (negation(node) ?? chain(node));
}

const OPERATORS = new Map([
  ['is', 'instanceof'],
  ['!in', 'not in'],
  ['?:', '??'],
]);

function operation(node: SyntaxNode): Shape | undefined {
  const [left, right] = [node.field('left'), node.field('right') ?? node.field('argument')];
  const written = node.parts.find((part) => !node.children.includes(part))?.text ?? '';
  if (written === '!!') return wrapper(node);
  return right && { is: 'operation', operator: OPERATORS.get(written) ?? written, left, right };
}

function attempt({ children: [body, ...rest] }: SyntaxNode): Shape | undefined {
  const handlers = rest.filter(({ type }) => type === 'catch_block').flatMap(handler);
  return body && { is: 'try', body, handlers, others: rest.filter(({ type }) => type === 'finally_block') };
}

function handler(node: SyntaxNode): Handler[] {
  const [name, type, body] = node.children.slice(-3);
  return body ? [{ node, body, name: name?.text, type, catchesFailures: CATCHES_FAILURES.test(type?.text ?? '') }] : [];
}

export const shapes: TestSyntax['shapes'] = {
  ...COMMON_SHAPES,
  source_file: block,
  class_body: block,
  class_declaration: other,
  object_declaration: other,
  value_argument: ({ children }) => wrapping(children.at(-1)),
  as_expression: wrapper,
  annotated_expression: ({ children }) => wrapping(children.at(-1)),
  property_declaration: variables,
  function_declaration: callable,
  lambda,
  for_statement: loop,
  while_statement: loop,
  do_while_statement: loop,
  try_expression: attempt,
  binary_expression: operation,
  unary_expression: operation,
  is_expression: operation,
  in_expression: operation,
  collection_literal: ({ children }) => ({ is: 'list', items: children }),
  call_expression: call,
  navigation_expression: negation,
  infix_expression: chain,
};
