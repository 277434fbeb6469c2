import type { SyntaxNode } from '../../../core/syntax.ts';
import { wordsIn } from '../../../core/words.ts';
import { LazyChain } from '../../reader/links.ts';
import {
  block,
  branch,
  type Chain,
  COMMON_SHAPES,
  type Handler,
  list,
  type Shape,
  type TestSyntax,
  wrapper,
  wrapping,
} from '../../reader/shapes.ts';

const CATCHES_FAILURES = /^(?:\w+\.)*(?:Xunit|Assert\w*|Equal|True)?Exception$/;
/** The standard library's methods, under names that the shared reader knows. */
const METHODS = new Map([
  ['Equals', 'equals'],
  ['SequenceEqual', 'equals'],
  ['ContainsKey', 'containsKey'],
  ['ForEach', 'forEach'],
]);

const other = (): Shape => ({ is: 'other' });

function loop(node: SyntaxNode): Shape | undefined {
  const body = node.field('body');
  return body && { is: 'loop', over: node.field('right'), names: wordsIn(node.field('left')?.text ?? ''), body };
}

function callable(node: SyntaxNode): Shape {
  const given = node.field('parameters');
  const parameters = given?.type === 'implicit_parameter' ? [given] : (given?.children ?? []);
  return {
    is: 'function',
    name: node.field('name')?.text,
    parameters: parameters.map((each) => [{ name: (each.field('name') ?? each).text }]),
    body: node.field('body'),
  };
}

function variables({ children, parent }: SyntaxNode): Shape {
  const declarators = children.find(({ type }) => type === 'variable_declaration')?.children.slice(1) ?? [];
  const isPassedOut = (name: string) => [`ref ${name}`, `out ${name}`].some((way) => parent?.text.includes(way));
  const declared = declarators.map(({ children: [target, value] }) => {
    const name = target?.text ?? '';
    return { name, value: value?.type.endsWith('_literal') && isPassedOut(name) ? undefined : value };
  });
  return { is: 'variables', variables: declared };
}

function property(node: SyntaxNode): Shape {
  return { is: 'variables', variables: [{ name: node.field('name')?.text ?? '', value: node.field('value') }] };
}

/** `a?.b` has its name one level down. */
function memberOf(node: SyntaxNode | undefined): { owner?: SyntaxNode; name?: SyntaxNode } {
  if (node?.type === 'member_access_expression') return { owner: node.field('expression'), name: node.field('name') };
  if (node?.type === 'conditional_access_expression')
    return { owner: node.field('condition'), name: node.children.at(-1)?.field('name') };
  return { name: node?.type === 'identifier' || node?.type === 'generic_name' ? node : undefined };
}

function linksOf(node: SyntaxNode | undefined): Omit<Chain, 'is'> {
  const args = node?.type === 'invocation_expression' ? node.field('arguments')?.children : undefined;
  const target = args ? node?.field('function') : node;
  const { owner, name } = memberOf(target);
  if (!node || !name) return { root: target, links: [] };
  const [word, types] = name.type === 'generic_name' ? name.children : [name];
  const chain = linksOf(owner);
  chain.links.push({ name: METHODS.get(word?.text ?? '') ?? word?.text ?? '', args, types, node });
  return chain;
}

const chain = (node: SyntaxNode) => new LazyChain(node, linksOf);

function operation(node: SyntaxNode): Shape | undefined {
  const [left, right] = [node.field('left'), node.children.at(-1)];
  const operator = left ? (node.field('operator')?.text ?? 'instanceof') : node.text.charAt(0);
  return right && { is: 'operation', operator, left, right };
}

/** `x is null`, `x is not null` and `x is Money` */
function patternTest(node: SyntaxNode): Shape | undefined {
  const [left, pattern] = node.children;
  const isNegated = pattern?.type === 'negated_pattern';
  const right = (isNegated ? pattern.children[0] : pattern)?.children[0];
  if (right?.type.endsWith('_literal')) return { is: 'operation', operator: isNegated ? '!=' : '==', left, right };
  return right && !isNegated ? { is: 'operation', operator: 'instanceof', left, right } : undefined;
}

function attempt(node: SyntaxNode): Shape | undefined {
  const body = node.field('body');
  const handlers = node.children.filter(({ type }) => type === 'catch_clause').flatMap(handler);
  return body && { is: 'try', body, handlers, others: node.children.filter(({ type }) => type === 'finally_clause') };
}

function handler(node: SyntaxNode): Handler[] {
  const caught = node.children.find(({ type }) => type === 'catch_declaration');
  const [type, body] = [caught?.field('type'), node.field('body')];
  const catchesFailures = !type || CATCHES_FAILURES.test(type.text);
  return body ? [{ node, body, name: caught?.field('name')?.text, type, catchesFailures }] : [];
}

const initialized = ({ children }: SyntaxNode) =>
  wrapping(children.find(({ type }) => type === 'initializer_expression'));

/** `new List<int> { 1, 2 }`, as opposed to an object whose properties are set. */
function collection(node: SyntaxNode): Shape | undefined {
  const isList = /^new ?(?:(?:List|TheoryData)<[^{(]*)?(?:\(\))?\s*\{(?!\s*\w+ =)/.test(node.text);
  return isList ? initialized(node) : undefined;
}

export const shapes: TestSyntax['shapes'] = {
  ...COMMON_SHAPES,
  compilation_unit: block,
  declaration_list: block,
  class_declaration: other,
  record_declaration: other,
  constructor_declaration: other,
  argument: ({ children }) => wrapping(children.at(-1)),
  cast_expression: (node) => wrapping(node.field('value')),
  await_expression: wrapper,
  postfix_unary_expression: (node) => (node.text.endsWith('!') ? wrapper(node) : undefined),
  local_declaration_statement: variables,
  field_declaration: variables,
  property_declaration: property,
  method_declaration: callable,
  local_function_statement: callable,
  lambda_expression: callable,
  if_statement: branch,
  for_statement: loop,
  foreach_statement: loop,
  while_statement: loop,
  do_statement: loop,
  try_statement: attempt,
  binary_expression: operation,
  is_expression: operation,
  prefix_unary_expression: operation,
  is_pattern_expression: patternTest,
  initializer_expression: list,
  element_binding_expression: list,
  array_creation_expression: initialized,
  implicit_array_creation_expression: initialized,
  object_creation_expression: collection,
  implicit_object_creation_expression: collection,
  invocation_expression: chain,
  conditional_access_expression: chain,
};
