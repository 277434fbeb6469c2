import type { SyntaxNode } from '../../../core/syntax.ts';
import { asCall, asSlice, LazyChain, unroll } from '../../reader/links.ts';
import {
  COMMON_SHAPES,
  type Handler,
  list,
  type Shape,
  type TestSyntax,
  type Variable,
  wrapping,
} from '../../reader/shapes.ts';

const CATCHES_FAILURES = /\b(?:BaseException|Exception|AssertionError)\b/;
const OPERATORS: Readonly<Record<string, string>> = { and: '&&', or: '||', is: '===', 'is not': '!==' };

function block(node: SyntaxNode): Shape {
  // What follows a `try` in its `else` runs as its last statements would.
  const otherwise = node.parent?.type === 'try_statement' && node.parent.children.find(isElse)?.field('body');
  return { is: 'block', statements: [node, otherwise || []].flat().flatMap(statementsOf) };
}

const isElse = ({ type }: SyntaxNode) => type === 'else_clause';

/** A `with` opens no scope, so its parts count among the statements around it. */
function statementsOf({ children }: SyntaxNode): SyntaxNode[] {
  return children.flatMap((node) => {
    const [clause, body] = node.type === 'with_statement' && !suppresses(node) ? node.children : [];
    return clause && body ? [...clause.children, ...statementsOf(body)] : node;
  });
}

function suppresses({ children: [clause] }: SyntaxNode): boolean {
  const text = clause?.text ?? '';
  return text.includes('suppress(') && CATCHES_FAILURES.test(text);
}

function suppression({ children: [clause, body] }: SyntaxNode): Shape | undefined {
  const handlers = clause ? [{ node: clause, body: clause, catchesFailures: true }] : [];
  return body && { is: 'try', body, handlers, others: [] };
}

function statement({ children: [inner] }: SyntaxNode): Shape | undefined {
  if (inner && looksLikeCheck(inner)) return asCall('no check', inner, [inner]);
  if (inner?.type !== 'assignment') return inner && { is: 'statement', inner };
  const [target, value] = [inner.field('left'), inner.field('right')];
  if (!target || !value) return undefined;
  const { text } = target;
  const isStandIn =
    target.type === 'attribute' &&
    (value.type === 'lambda' || value.type === 'identifier' || /^[\w.]*Mock\(return_value/.test(value.text));
  if (isStandIn || text.startsWith('sys.modules[')) return asCall('=', inner, [target, value]);
  return text === 'pytestmark' || text === '__test__' ? asCall(text, inner, [value]) : variables(target, value);
}

/** `total == 30` without its `assert`, and `mock.assert_called_once` without its brackets. */
function looksLikeCheck(node: SyntaxNode): boolean {
  if (node.type === 'attribute') return node.text.includes('.assert_');
  // Under `with raises`, and in a `try`, it may be there to throw.
  const owner = node.parent?.parent?.parent?.type;
  return (
    node.type === 'comparison_operator' &&
    node.text.includes('==') &&
    owner !== 'with_statement' &&
    owner !== 'try_statement'
  );
}

function variables(target: SyntaxNode, value: SyntaxNode): Shape | undefined {
  const isOne = target.type === 'identifier' || target.type === 'as_pattern_target';
  if (!isOne && !target.type.includes('pattern')) return undefined;
  const bound: Variable[] = isOne
    ? [{ name: target.text, value }]
    : target.children.map(({ text }, index) => ({ name: text, value, part: `[${index}]` }));
  return { is: 'variables', variables: bound };
}

function withItem({ children: [item] }: SyntaxNode): Shape | undefined {
  const [value, alias] = item?.type === 'as_pattern' ? item.children : [];
  return value && alias ? variables(alias, value) : item && { is: 'statement', inner: item };
}

/** The `def` or `class`, without its decorators. */
export function definitionOf(node: SyntaxNode): SyntaxNode {
  return node.type === 'decorated_definition' ? (node.field('definition') ?? node) : node;
}

function decorated(node: SyntaxNode): Shape {
  const definition = definitionOf(node);
  // Inside a function, a decorator hands what it decorates to other code, as a route does.
  const isRegistered = node.parent?.parent?.type !== 'class_definition' && node.parent?.type !== 'module';
  return definition.type === 'class_definition' || isRegistered ? { is: 'other' } : callable(definition);
}

function callable(node: SyntaxNode): Shape {
  const parameters = (node.field('parameters')?.children ?? [])
    .map((each) => ({ name: (each.children[0] ?? each).text, value: each.field('value'), type: each.type }))
    .filter(({ name, type }) => name !== 'self' && name !== 'cls' && !type.endsWith('separator'))
    .map(({ name, value, type }) => (type.includes('splat') ? [] : [{ name, value }]));
  const async = node.text.startsWith('async');
  return { is: 'function', name: node.field('name')?.text, parameters, body: node.field('body'), async };
}

function branch(node: SyntaxNode): Shape | undefined {
  const condition = node.field('condition');
  const alternatives = (node.type === 'if_statement' ? node : node.parent)?.fields('alternative');
  const no = alternatives?.find(({ start }) => start > node.start);
  return condition && { is: 'branch', condition, yes: node.field('consequence'), no };
}

function loop(node: SyntaxNode): Shape | undefined {
  const [target, body] = [node.field('left'), node.field('body')];
  const names = (target?.children.length ? target.find('identifier') : [target]).flatMap((name) => name?.text ?? []);
  return body && { is: 'loop', over: collection(node.field('right')), condition: node.field('condition'), names, body };
}

/** The `cases` of `cases.items()` and `enumerate(cases)`. */
function collection(node: SyntaxNode | undefined): SyntaxNode | undefined {
  if (node?.text.startsWith('enumerate(')) return node.field('arguments')?.children[0];
  return node?.text.endsWith('.items()') ? node.field('function')?.field('object') : node;
}

function attempt(node: SyntaxNode): Shape | undefined {
  const body = node.field('body');
  const handlers = node.children.filter(({ type }) => type.startsWith('except')).flatMap(handler);
  return body && { is: 'try', body, handlers, others: node.children.filter(({ type }) => type === 'finally_clause') };
}

function handler(node: SyntaxNode): Handler[] {
  const body = node.children.at(-1);
  const caught = node.children.at(-2);
  const [type, alias] = caught?.type === 'as_pattern' ? caught.children : [caught];
  const catchesFailures = !type || CATCHES_FAILURES.test(type.text);
  return body ? [{ node, body, name: alias?.text, type, catchesFailures }] : [];
}

/** An error of a particular type is not a test's way to fail: it comes from a fake, or from set-up that went wrong. */
function raise({ children: [value] }: SyntaxNode): Shape | undefined {
  const type = value?.type === 'call' && value.field('function')?.text;
  return !type || type.endsWith('SkipTest') || CATCHES_FAILURES.test(type) ? { is: 'throw', value } : undefined;
}

function operation({ parts, children: [left, right, third] }: SyntaxNode): Shape | undefined {
  if (!left || !right || third) return undefined;
  const { type = '' } = parts.find(({ fieldName }) => fieldName?.startsWith('operator')) ?? {};
  return { is: 'operation', operator: OPERATORS[type] ?? type, left, right };
}

const links = (node: SyntaxNode) =>
  unroll(node, { call: 'call', member: 'attribute', owner: 'object', name: 'attribute' });

function call(node: SyntaxNode): Shape {
  const [left, right] = (node.text.startsWith('isinstance(') && node.field('arguments')?.children) || [];
  return left && right ? { is: 'operation', operator: 'instanceof', left, right } : new LazyChain(node, links);
}

export const shapes: TestSyntax['shapes'] = {
  ...COMMON_SHAPES,
  module: block,
  block,
  class_definition: () => ({ is: 'other' }),
  decorated_definition: decorated,
  function_definition: callable,
  lambda: callable,
  expression_statement: statement,
  with_statement: suppression,
  with_item: withItem,
  keyword_argument: (node) => wrapping(node.field('value')),
  else_clause: (node) => wrapping(node.field('body')),
  await: ({ children: [inner] }) => inner && { is: 'wrapper', inner, awaits: true },
  if_statement: branch,
  elif_clause: branch,
  for_statement: loop,
  while_statement: loop,
  try_statement: attempt,
  raise_statement: raise,
  assert_statement: (node) => asCall('assert', node, node.children.slice(0, 1)),
  not_operator: ({ children: [right] }) => right && { is: 'operation', operator: '!', right },
  boolean_operator: operation,
  comparison_operator: operation,
  list,
  tuple: list,
  set: list,
  dictionary: list,
  expression_list: list,
  generator_expression: (node) =>
    node.parent?.type === 'expression_statement' ? asCall('generator', node, node.children) : undefined,
  subscript: (node) => (node.children[1]?.type === 'slice' ? asSlice(node) : undefined),
  call,
};
