import type { Routine } from '../../core/facts/code.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import type { Source } from '../language.ts';
import type { Dialect } from './dialect.ts';
import { closest, endLine } from './nodes.ts';

const STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`(?:[^`$]|\$(?!\{))*`/g;
/** Keys, the type of a composite literal, type arguments, casts and numbers. */
const INERT = /(?<=[{,]\s*)\w+\s*:|[\w.]+(?=\{)|<[\w\s,.?]*>|\bas\s+[\w.]+|\b\d[\w.]*/g;
const NAMED_CONSTANT = /^(?:\w+\.)*[A-Z][A-Z_\d]+$/;
const WORD = /[A-Za-z_$][\w$.]*/g;

export function routinesOf(source: Source, dialect: Dialect): Routine[] {
  return source
    .tree()
    .root.find(...dialect.routines)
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
  if (!body || !/block|body/.test(body.type)) return body;
  return body.children.find(({ text }) => !dialect.idle.test(text));
}

export function isConstant(expression: string, dialect: Dialect): boolean {
  const words = expression.replace(STRING, ' ').replace(INERT, ' ').match(WORD) ?? [];
  return words.every((word) => dialect.constantWord.test(word));
}

function bodyOf(routine: SyntaxNode, dialect: Dialect): Routine['body'] {
  const work = firstWork(routine, dialect);
  if (!work) return 'empty';
  const returned = work.parent === routine ? work : work.type === 'return_statement' && work.children[0];
  if (returned === undefined) return 'empty';
  if (dialect.refusal.test(work.text)) return 'refusal';
  if (!returned) return 'logic';
  return isConstant(returned.text, dialect) || NAMED_CONSTANT.test(returned.text) ? 'constant' : 'logic';
}

function nameOf(routine: SyntaxNode): string {
  const { parent } = routine;
  const label = routine.field('name') ?? parent?.field('name') ?? parent?.field('key') ?? parent?.field('left');
  // A callback goes by the text that it is registered with, as a route's handler does.
  const key = parent?.children[0]?.type.includes('string') ? parent.children[0].text : '';
  const owner =
    routine.field('receiver')?.children[0]?.field('type') ??
    closest(parent, ({ type }) => /^(class|enum|record|interface)_de/.test(type))?.field('name');
  const name = label?.text ?? key;
  return owner && name ? `${owner.text.replace('*', '')}.${name}` : name;
}
