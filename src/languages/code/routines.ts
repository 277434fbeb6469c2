import type { Routine } from '../../core/facts/code.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import type { Source } from '../language.ts';
import type { Dialect } from './dialect.ts';
import { closest, endLine, nodesAt, startsWithAny } from './nodes.ts';

/** Node types, across the grammars, that are constant if all their parts are. */
const CONSTANT_SHAPES = new Set(
  `true false null nil none undefined number integer float string template_string string_fragment string_content
  string_start string_end escape_sequence array object pair list dictionary tuple set parenthesized_expression
  unary_expression unary_operator expression_list literal_value literal_element keyed_element arguments argument_list
  array_initializer array_creation_expression dimensions dimensions_expr multiline_string_fragment
  interpreted_string_literal_content raw_string_literal_content`
    .replaceAll('\n', ' ')
    .split(' '),
);
const CLASSES = ['class_de', 'abstract_class_de', 'enum_de', 'record_de', 'interface_de'];

export function routinesNamed(name: string, source: Source, dialect: Dialect): Routine[] {
  const word = name.match(/\w+/g)?.at(-1) ?? name;
  const mentions = nodesAt(source, { cues: [''], pattern: new RegExp(`\\b${word.replace(/\W/g, '\\$&')}\\b`, 'g') });
  // A function's name is its child or its sibling, or part of a sibling such as `exports.name`.
  const near = mentions.flatMap(({ node: { parent } }) =>
    parent ? [parent, ...parent.children, ...(parent.parent?.children ?? [])] : [],
  );
  return [...new Set(near)]
    .filter((node) => dialect.routines.includes(node.type) && nameOf(node) === name)
    .map((node) => routineOf(node, dialect));
}

export function routineAround(node: SyntaxNode, dialect: Dialect): SyntaxNode | undefined {
  return closest(node, ({ type }) => dialect.routines.includes(type));
}

export function routineOf(node: SyntaxNode, dialect: Dialect): Routine {
  return { name: nameOf(node), line: node.line, endLine: endLine(node), body: bodyOf(node, dialect) };
}

/** The first statement that does anything. If that leaves the function, whatever follows is dead. */
export function firstWork(routine: SyntaxNode, dialect: Dialect): SyntaxNode | undefined {
  const body = routine.field('body');
  if (!body?.type.endsWith('block')) return body;
  return body.children.find((statement) => !isIdle(statement, dialect));
}

export function isIdle(statement: SyntaxNode, dialect: Dialect): boolean {
  return statement.type === 'pass_statement' || startsWithAny(statement, dialect.idle);
}

export function isConstant(node: SyntaxNode, dialect: Dialect): boolean {
  const { type, text, parent, children } = node;
  const isLabel =
    node.fieldName === 'key' ||
    node.fieldName === 'type' ||
    (parent?.type === 'keyed_element' && node === parent.children[0]);
  if (isLabel || dialect.constants.includes(text)) return true;
  if (type === 'as_expression' || type === 'satisfies_expression')
    return children[0] !== undefined && isConstant(children[0], dialect);
  const args = node.field('arguments');
  if (args) {
    const maker = text.slice(0, args.start - node.start).split('<', 1)[0] ?? '';
    return dialect.constants.includes(maker) && isConstant(args, dialect) && !node.field('body');
  }
  return (
    (CONSTANT_SHAPES.has(type) || type.endsWith('_literal')) && children.every((part) => isConstant(part, dialect))
  );
}

export function bodyOf(routine: SyntaxNode, dialect: Dialect): Routine['body'] {
  const work = firstWork(routine, dialect);
  if (!work) return 'empty';
  if (startsWithAny(work, dialect.refusals)) return 'refusal';
  if (work.parent !== routine && work.type !== 'return_statement') return 'logic';
  const result = work.parent === routine ? work : work.children[0];
  if (!result) return 'empty';
  if (isConstant(result, dialect)) return 'constant';
  const name = result.text.slice(result.text.lastIndexOf('.') + 1);
  return name === name.toUpperCase() && name.at(-1) !== name.at(-1)?.toLowerCase() ? 'named' : 'logic';
}

export function classAround(node: SyntaxNode): string | undefined {
  return closest(node, ({ type }) => CLASSES.some((start) => type.startsWith(start)))?.field('name')?.text;
}

function nameOf(routine: SyntaxNode): string {
  const { parent } = routine;
  const label = routine.field('name') ?? parent?.field('name') ?? parent?.field('key') ?? parent?.field('left');
  // A callback goes by the text that it is registered with, as a route's handler does.
  const key = parent?.children[0]?.type.includes('string') ? parent.children[0].text : '';
  const owner = routine.field('receiver')?.children[0]?.field('type')?.text ?? classAround(routine);
  const name = label?.text ?? key;
  return owner && name ? `${owner.replace('*', '')}.${name}` : name;
}
