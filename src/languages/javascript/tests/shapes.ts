import type { SyntaxNode } from '../../../core/syntax.ts';
import { asCall, LazyChain } from '../../reader/links.ts';
import {
  block,
  branch,
  type Chain,
  COMMON_SHAPES,
  type Link,
  list,
  type Shape,
  type TestSyntax,
  type Variable,
} from '../../reader/shapes.ts';

const wrapper = ({ children: [inner], type }: SyntaxNode): Shape | undefined =>
  inner && { is: 'wrapper', inner, awaits: type === 'await_expression' || type === 'yield_expression' };

/** `total satisfies number;` and `void (total satisfies number);` do nothing but test a type. */
function statement({ children: [inner] }: SyntaxNode): Shape | undefined {
  const value = inner?.text.startsWith('void (') ? inner.field('argument')?.children[0] : inner;
  return value?.type === 'satisfies_expression'
    ? { is: 'assert', condition: value, ofType: true }
    : inner && { is: 'statement', inner };
}

/** `type _ = Expect<Equal<A, B>>`. */
function typeTest(node: SyntaxNode): Shape | undefined {
  const value = node.field('value');
  const isTest = value?.text.startsWith('Expect<') || value?.text.startsWith('Assert<');
  return value && isTest ? { is: 'assert', condition: value, ofType: true } : undefined;
}

function loop(node: SyntaxNode): Shape | undefined {
  const body = node.field('body');
  const names = variablesIn(node.field('left')).map(({ name }) => name);
  return (
    body && {
      is: 'loop',
      over: node.field('right'),
      condition: node.type === 'do_statement' ? undefined : node.field('condition'),
      names,
      body,
    }
  );
}

function callable(node: SyntaxNode): Shape {
  const single = node.field('parameter');
  const parameters = single ? [single] : (node.field('parameters')?.children ?? []);
  return {
    is: 'function',
    name: node.type.endsWith('declaration') || node.type === 'method_definition' ? node.field('name')?.text : undefined,
    parameters: parameters.map((each) => variablesIn(each.field('pattern') ?? each, each.field('value'))),
    body: node.field('body'),
    async: node.parts[0]?.type === 'async',
  };
}

function variables(node: SyntaxNode): Shape {
  const constant = node.parts[0]?.type === 'const';
  const declared = node.children.flatMap((each) => variablesIn(each.field('name'), each.field('value')));
  return { is: 'variables', variables: declared.map((variable) => ({ ...variable, constant })) };
}

function variablesIn(pattern: SyntaxNode | undefined, value?: SyntaxNode, part = ''): Variable[] {
  switch (pattern?.type) {
    case 'identifier':
      return [{ name: pattern.text, value, part }];
    case 'shorthand_property_identifier_pattern':
      return [{ name: pattern.text, value, part: `${part}.${pattern.text}` }];
    case 'pair_pattern':
      return variablesIn(pattern.field('value'), value, `${part}.${pattern.field('key')?.text}`);
    case 'object_pattern':
      return pattern.children.flatMap((child) => variablesIn(child, value, part));
    case 'array_pattern':
      return pattern.children.flatMap((child, index) => variablesIn(child, value, `${part}[${index}]`));
    case 'assignment_pattern':
    case 'object_assignment_pattern':
      return variablesIn(pattern.field('left'), value, part);
    case 'rest_pattern':
      return variablesIn(pattern.children[0], value, `${part}.rest`);
    default:
      return [];
  }
}

/** `call` is the call that is made of `node`, if any. */
function linksOf(node: SyntaxNode | undefined, call?: Omit<Link, 'name'>): Omit<Chain, 'is'> {
  if (!node) return { links: [] };
  // The grammar reads `await f<T>()` as a call of `await f`.
  if (node.type === 'non_null_expression' || (node.type === 'await_expression' && call))
    return linksOf(node.children[0], call);
  const name = nameOf(node);
  const chain = name === undefined ? unnamedLinks(node) : linksOf(node.field('object'));
  if (name !== undefined || call) chain.links.push({ name: name ?? '', node, ...call });
  return chain;
}

function nameOf(node: SyntaxNode): string | undefined {
  if (node.type === 'identifier' || node.type === 'this') return node.text;
  if (node.type === 'member_expression') return node.field('property')?.text ?? '';
  const index = node.type === 'subscript_expression' ? node.field('index') : undefined;
  return index?.type === 'string' ? index.text.slice(1, -1) : undefined;
}

function unnamedLinks(node: SyntaxNode): Omit<Chain, 'is'> {
  if (node.type !== 'call_expression') return { root: node, links: [] };
  const given = node.field('arguments');
  const args = given?.type === 'arguments' ? given.children : given && [given];
  return linksOf(node.field('function'), { args, types: node.field('type_arguments'), node });
}

const chain = (node: SyntaxNode) => new LazyChain(node, linksOf);

/** `cart.total = () => 30` reads as a call, since it puts a stand-in in the place of a method. */
function assignment(node: SyntaxNode): Shape | undefined {
  const [target, value] = [node.field('left'), node.field('right')];
  const isStandIn =
    value && (value.type.includes('function') || value.type === 'identifier' || value.text.includes('.fn('));
  return isStandIn && target?.type === 'member_expression' ? asCall('=', node, [target, value]) : undefined;
}

function operation(node: SyntaxNode): Shape | undefined {
  const right = node.field('right') ?? node.field('argument');
  return right && { is: 'operation', operator: node.field('operator')?.text ?? '', left: node.field('left'), right };
}

function attempt(node: SyntaxNode): Shape | undefined {
  const [body, clause] = [node.field('body'), node.field('handler')];
  const handling = clause?.field('body');
  const name = clause?.field('parameter')?.text;
  const handlers = clause && handling ? [{ node: clause, body: handling, name, catchesFailures: true }] : [];
  return body && { is: 'try', body, handlers, others: node.fields('finalizer') };
}

export const shapes: TestSyntax['shapes'] = {
  ...COMMON_SHAPES,
  program: block,
  statement_block: block,
  expression_statement: statement,
  type_alias_declaration: typeTest,
  export_statement: (node) => {
    const inner = node.field('declaration') ?? node.field('value');
    return inner && { is: 'wrapper', inner };
  },
  await_expression: wrapper,
  yield_expression: wrapper,
  as_expression: wrapper,
  satisfies_expression: wrapper,
  non_null_expression: wrapper,
  else_clause: wrapper,
  lexical_declaration: variables,
  variable_declaration: variables,
  function_declaration: callable,
  generator_function_declaration: callable,
  function_expression: callable,
  generator_function: callable,
  arrow_function: callable,
  method_definition: callable,
  ternary_expression: branch,
  for_statement: loop,
  for_in_statement: loop,
  while_statement: loop,
  do_statement: loop,
  try_statement: attempt,
  assignment_expression: assignment,
  binary_expression: operation,
  unary_expression: operation,
  array: list,
  call_expression: chain,
  member_expression: chain,
};
