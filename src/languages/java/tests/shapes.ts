import type { SyntaxNode } from '../../../core/syntax.ts';
import { LazyChain } from '../../reader/links.ts';
import {
  block,
  type Chain,
  COMMON_SHAPES,
  type Handler,
  list,
  type Shape,
  type TestSyntax,
  wrapping,
} from '../../reader/shapes.ts';

const CATCHES_FAILURES = /\b(?:Throwable|Error|Exception|RuntimeException|Assertion\w*Error|ComparisonFailure)\b/;
const LIST_FACTORY = /^(?:(?:Stream|List|Set|IntStream|ImmutableList)\.of|(?:Arrays\.)?asList)\(/;

function loop(node: SyntaxNode): Shape | undefined {
  const body = node.field('body');
  return (
    body && {
      is: 'loop',
      over: node.field('value'),
      condition: node.type === 'do_statement' ? undefined : node.field('condition'),
      names: node.fields('name').map(({ text }) => text),
      body,
    }
  );
}

function callable(node: SyntaxNode): Shape {
  const list = node.field('parameters');
  const parameters = list?.type === 'identifier' ? [list] : (list?.children ?? []);
  return {
    is: 'function',
    name: node.field('name')?.text,
    parameters: parameters.map((each) =>
      each.type === 'spread_parameter' ? [] : [{ name: (each.field('name') ?? each).text }],
    ),
    body: node.field('body'),
  };
}

function variables(node: SyntaxNode): Shape {
  const constant = /\bfinal\b/.test(node.children[0]?.text ?? '');
  const declarators = node.type === 'resource' ? [node] : node.fields('declarator');
  return {
    is: 'variables',
    variables: declarators.map((each) => ({
      name: each.field('name')?.text ?? '',
      value: each.field('value'),
      constant,
    })),
  };
}

function invocation(node: SyntaxNode): Shape {
  const items =
    LIST_FACTORY.test(node.text) &&
    node.field('object')?.type !== 'method_invocation' &&
    node.field('arguments')?.children;
  if (!items) return new LazyChain(node, linksOf);
  // One argument may be the whole array.
  const [first] = items;
  const isArray = items.length === 1 && (first?.type === 'array_creation_expression' || first?.type === 'identifier');
  return isArray ? { is: 'wrapper', inner: first } : { is: 'list', items };
}

function linksOf(node: SyntaxNode): Omit<Chain, 'is'> {
  const links: Chain['links'] = [];
  let at: SyntaxNode | undefined = node;
  while (at?.type === 'method_invocation' || at?.type === 'field_access') {
    const name = (at.field('name') ?? at.field('field'))?.text ?? '';
    links.push({ name, args: at.field('arguments')?.children, node: at });
    at = at.field('object');
  }
  const isName = at?.type === 'identifier' || at?.type === 'this';
  if (at && isName) links.push({ name: at.text, node: at });
  return { root: isName ? undefined : at, links: links.reverse() };
}

function operation(node: SyntaxNode): Shape | undefined {
  const right = node.field('right') ?? node.field('operand');
  const operator = node.field('operator')?.text ?? 'instanceof';
  return right && { is: 'operation', operator, left: node.field('left'), right };
}

function attempt(node: SyntaxNode): Shape | undefined {
  const body = node.field('body');
  const clauses = node.children.filter(({ type }) => type === 'catch_clause');
  const others = node.children.filter((child) => child !== body && !clauses.includes(child));
  return body && { is: 'try', body, handlers: clauses.flatMap(handler), others };
}

function handler(node: SyntaxNode): Handler[] {
  const [parameter] = node.children;
  const type = parameter?.children.find((child) => child.type === 'catch_type');
  const body = node.field('body');
  const catchesFailures = CATCHES_FAILURES.test(type?.text ?? '');
  return body ? [{ node, body, name: parameter?.field('name')?.text, type, catchesFailures }] : [];
}

export const shapes: TestSyntax['shapes'] = {
  ...COMMON_SHAPES,
  program: block,
  class_body: block,
  interface_body: block,
  class_declaration: () => ({ is: 'other' }),
  interface_declaration: () => ({ is: 'other' }),
  cast_expression: (node) => wrapping(node.field('value')),
  array_creation_expression: (node) => wrapping(node.field('value')),
  local_variable_declaration: variables,
  field_declaration: variables,
  resource: variables,
  method_declaration: callable,
  lambda_expression: callable,
  for_statement: loop,
  enhanced_for_statement: loop,
  while_statement: loop,
  do_statement: loop,
  try_statement: attempt,
  try_with_resources_statement: attempt,
  assert_statement: ({ children: [condition] }) => condition && { is: 'assert', condition },
  binary_expression: operation,
  unary_expression: operation,
  instanceof_expression: operation,
  array_initializer: list,
  element_value_array_initializer: list,
  method_invocation: invocation,
};
