import type { SyntaxNode } from '../../../core/syntax.ts';
import { asCall, asSlice, LazyChain, unroll } from '../../reader/links.ts';
import { block, COMMON_SHAPES, type Shape, type TestSyntax, type Variable, wrapper } from '../../reader/shapes.ts';

/** The standard library's predicates, under names that the shared reader knows. */
const PREDICATES = new Map([
  ['HasPrefix', 'startsWith'],
  ['HasSuffix', 'endsWith'],
  ['MatchString', 'test'],
  ['Is', 'equals'],
]);

function branch(node: SyntaxNode): Shape | undefined {
  const [setup, condition, yes, no] = ['initializer', 'condition', 'consequence', 'alternative'].map((name) =>
    node.field(name),
  );
  if (!condition || !yes) return undefined;
  // testify returns whether it held: `if assert.NoError(t, err) { … }` holds nothing back from a passing test.
  const asserts = ['assert.', '!assert.'].findIndex((start) => condition.text.startsWith(start));
  if (asserts < 0) return { is: 'branch', setup, condition, yes, no };
  return { is: 'block', statements: [setup, condition, asserts === 0 ? yes : no].filter((part) => part !== undefined) };
}

/** In a `switch` on nothing, a case that fails the test is a check, as an `if` would be. */
function failingCase(node: SyntaxNode): Shape | undefined {
  const condition = node.parent?.field('value') ? undefined : node.field('value')?.children[0];
  const yes = node.children.find(({ text }) => text.startsWith('t.Error') || text.startsWith('t.Fatal'));
  return condition && yes && { is: 'branch', condition, yes };
}

function loop(node: SyntaxNode): Shape | undefined {
  const range = node.children.find(({ type }) => type === 'range_clause');
  const names = range?.field('left')?.children.map(({ text }) => text) ?? [];
  const body = node.field('body');
  const [first] = node.children;
  const condition = first === body || range ? undefined : (first?.field('condition') ?? first);
  return body && { is: 'loop', over: range?.field('right'), condition, names, body };
}

function callable(node: SyntaxNode): Shape {
  const parameters = (node.field('parameters')?.children ?? []).flatMap((group) =>
    group.fields('name').map(({ text }) => (group.type === 'parameter_declaration' ? [{ name: text }] : [])),
  );
  const name = node.field('name')?.text;
  // What a benchmark asserts is not part of the tests.
  const body = name?.startsWith('Benchmark') ? undefined : node.field('body');
  return { is: 'function', name, parameters, body, needsReceiver: node.type === 'method_declaration' };
}

/** `a, b := 1, 2`, and `a, err := f()`, where the first result is the call itself and the others are parts of it. */
function bound(targets: readonly SyntaxNode[], values: readonly SyntaxNode[] = []): Variable[] {
  return targets.map(({ text: name }, index) => {
    const isResult = index > 0 && values.length === 1;
    return isResult ? { name, value: values[0], part: `[${index}]` } : { name, value: values[index] };
  });
}

function assignment(node: SyntaxNode): Shape | undefined {
  const targets = node.field('left')?.children ?? [];
  const isPlain = (node.field('operator')?.text ?? '=') === '=' && targets.every(({ type }) => type === 'identifier');
  if (!isPlain) return undefined;
  return { is: 'variables', variables: bound(targets, node.field('right')?.children) };
}

function variables(node: SyntaxNode): Shape {
  const specs = node.children.flatMap((child) => (child.type === 'var_spec_list' ? child.children : child));
  const namesOf = (spec: SyntaxNode) => spec.fields('name').filter(({ type }) => type === 'identifier');
  return { is: 'variables', variables: specs.flatMap((spec) => bound(namesOf(spec), spec.field('value')?.children)) };
}

function operation(node: SyntaxNode): Shape | undefined {
  const operator = node.field('operator')?.text ?? '';
  const [want, got] = node.text.endsWith('""') ? diffed(node) : [];
  const [left, right] = want && got ? [got, want] : [node.field('left'), node.field('right') ?? node.field('operand')];
  return right && { is: 'operation', operator, left, right };
}

/** The two values behind `if diff := cmp.Diff(want, got); diff != ""`. */
function diffed(comparison: SyntaxNode): readonly SyntaxNode[] {
  const left = comparison.field('left');
  const setup = comparison.parent?.field('initializer');
  const call = setup && setup.field('left')?.text === left?.text ? setup.field('right')?.children[0] : left;
  return (call?.text.startsWith('cmp.Diff(') && call.field('arguments')?.children) || [];
}

function table(node: SyntaxNode): Shape | undefined {
  const type = node.field('type')?.type ?? '';
  const isCollection = type === 'slice_type' || type === 'map_type' || type.endsWith('array_type');
  return isCollection ? { is: 'list', items: node.field('body')?.children ?? [] } : undefined;
}

function links(node: SyntaxNode) {
  const chain = unroll(node, {
    call: 'call_expression',
    member: 'selector_expression',
    owner: 'operand',
    name: 'field',
  });
  for (const link of chain.links) link.name = PREDICATES.get(link.name) ?? link.name;
  return chain;
}

function call(node: SyntaxNode): Shape | undefined {
  const converted = node.text.startsWith('string(') && node.field('arguments');
  return converted ? wrapper(converted) : new LazyChain(node, links);
}

export const shapes: TestSyntax['shapes'] = {
  ...COMMON_SHAPES,
  source_file: block,
  // It stands for the build constraint above it, which is only a comment.
  package_clause: (node) => asCall('package', node),
  function_declaration: callable,
  method_declaration: callable,
  func_literal: callable,
  literal_element: wrapper,
  short_var_declaration: assignment,
  assignment_statement: assignment,
  var_declaration: variables,
  const_declaration: variables,
  if_statement: branch,
  expression_case: failingCase,
  for_statement: loop,
  go_statement: (node) => asCall('go', node, node.children),
  expression_list: (node) =>
    node.parent?.type === 'return_statement' && node.children.length === 1 ? wrapper(node) : undefined,
  binary_expression: operation,
  unary_expression: operation,
  composite_literal: table,
  slice_expression: asSlice,
  call_expression: call,
};
