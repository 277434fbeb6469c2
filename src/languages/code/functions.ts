import type { FunctionSummary } from '../../core/facts/code.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import { wordsIn } from '../../core/words.ts';
import type { Source } from '../language.ts';
import { closest, endLine, nodesAt, startsWithAny } from './nodes.ts';
import type { CodeTable } from './table.ts';

export function functionsNamed(name: string, source: Source, table: CodeTable): FunctionSummary[] {
  const word = name.match(/\w+/g)?.at(-1) ?? name;
  const mentions = nodesAt(source, { cues: [''], pattern: new RegExp(`\\b${word.replace(/\W/g, '\\$&')}\\b`, 'g') });
  // A function's name is its child or its sibling, or part of a sibling such as `exports.name`.
  const near = mentions.flatMap(({ node: { parent } }) =>
    parent ? [parent, ...parent.children, ...(parent.parent?.children ?? [])] : [],
  );
  return [...new Set(near)]
    .filter((node) => table.nodes.functions.includes(node.type) && nameOf(node, table) === name)
    .map((node) => summaryOf(node, table));
}

export function functionAround(node: SyntaxNode, table: CodeTable): SyntaxNode | undefined {
  return closest(node, ({ type }) => table.nodes.functions.includes(type));
}

/** The functions that may be without logic. */
export function trivialFunctions(source: Source, table: CodeTable): SyntaxNode[] {
  const candidates = nodesAt(source, { cues: [''], pattern: table.trivialBody });
  return [...new Set(candidates.flatMap(({ node }) => functionAround(node, table) ?? []))];
}

export function hasParameters(func: SyntaxNode): boolean {
  return (func.field('parameters')?.children.length ?? 0) > 0;
}

export function summaryOf(node: SyntaxNode, table: CodeTable): FunctionSummary {
  return { name: nameOf(node, table), line: node.line, endLine: endLine(node), body: bodyOf(node, table) };
}

/** The first statement that does anything. If that leaves the function, whatever follows is dead. */
export function firstWork(func: SyntaxNode, table: CodeTable): SyntaxNode | undefined {
  const body = func.field('body');
  if (!body?.type.endsWith('block')) return body;
  return body.children.find((statement) => !isIdle(statement, table));
}

export function isIdle(statement: SyntaxNode, table: CodeTable): boolean {
  // A call whose result is dropped still does its work.
  const dropsResult = statement.field('right')?.text.includes('(');
  return statement.type === 'pass_statement' || (startsWithAny(statement, table.idle) && !dropsResult);
}

export function isConstant(node: SyntaxNode, table: CodeTable): boolean {
  const { type, text, parent, children } = node;
  const isLabel =
    node.fieldName === 'key' ||
    node.fieldName === 'type' ||
    (parent?.type === 'keyed_element' && node === parent.children[0]);
  if (isLabel || table.constants.includes(text)) return true;
  if (type === 'as_expression' || type === 'satisfies_expression')
    return children[0] !== undefined && isConstant(children[0], table);
  const args = node.field('arguments');
  if (args) {
    const maker = text.slice(0, args.start - node.start).split('<', 1)[0] ?? '';
    return table.constants.includes(maker) && isConstant(args, table) && !node.field('body');
  }
  const { constants, collections } = table.nodes;
  const isWrittenOut = type.endsWith('_literal') || constants.includes(type) || collections.includes(type);
  return isWrittenOut && children.every((part) => isConstant(part, table));
}

export function bodyOf(func: SyntaxNode, table: CodeTable): FunctionSummary['body'] {
  const work = firstWork(func, table);
  if (!work) return 'empty';
  // To make an error of its arguments may be a function's whole job.
  if (startsWithAny(work, table.refusals)) return usesParameter(work, func) ? 'logic' : 'refusal';
  if (!isResult(work, func)) return 'logic';
  const result = work.type === 'return_statement' ? work.children[0] : work;
  if (!result) return 'empty';
  if (isConstant(result, table)) return 'constant';
  const name = result.text.slice(result.text.lastIndexOf('.') + 1);
  return name === name.toUpperCase() && name.at(-1) !== name.at(-1)?.toLowerCase() ? 'named' : 'logic';
}

function usesParameter(node: SyntaxNode, func: SyntaxNode): boolean {
  const names = (func.field('parameters')?.children ?? []).map(
    (parameter) => wordsIn((parameter.field('name') ?? parameter).text)[0],
  );
  const uses = ({ type, text, children }: SyntaxNode): boolean =>
    type === 'identifier' ? text !== 'self' && names.includes(text) : children.some(uses);
  return uses(node);
}

/** Whether a function's first work is its result: it is returned, is the whole body, or is a block's closing value. */
export function isResult(work: SyntaxNode, func: SyntaxNode): boolean {
  if (work.parent === func || work.type === 'return_statement') return true;
  return work === work.parent?.children.at(-1) && !/_(?:statement|declaration|definition|item)$/.test(work.type);
}

export function classAround(node: SyntaxNode, table: CodeTable): string | undefined {
  const owner = closest(node, ({ type }) => table.nodes.classes.includes(type));
  return (owner?.field('name') ?? owner?.field('type'))?.text;
}

/** The value that a statement returns, assigns or computes. An expression is its own. */
export function resultOf(statement: SyntaxNode): SyntaxNode | undefined {
  const isWrapper = ['return_statement', 'yield_statement', 'expression_statement'].includes(statement.type);
  const inner = isWrapper ? statement.children[0] : statement;
  if (inner?.type.startsWith('assignment')) return inner.field('right');
  return inner && /_(?:statement|declaration)$/.test(inner.type) ? undefined : inner;
}

export function nameOf(func: SyntaxNode, table: CodeTable): string {
  const { parent } = func;
  const label = func.field('name') ?? parent?.field('name') ?? parent?.field('key') ?? parent?.field('left');
  // A callback goes by the text that it is registered with, as a route's handler does.
  const key = parent?.children[0]?.type.includes('string') ? parent.children[0].text : '';
  const owner = func.field('receiver')?.children[0]?.field('type')?.text ?? classAround(func, table);
  const name = label?.text ?? key;
  return owner && name ? `${owner.replace('*', '')}.${name}` : name;
}
