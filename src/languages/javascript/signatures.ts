import type { Export, Signature } from '../../core/facts/modules.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import { type Piece, qualified, signature } from '../modules/signature.ts';

const CONTAINER = /^((abstract_)?class(_declaration)?|interface_declaration|enum_declaration)$/;
const MODIFIERS = new Set(['static', 'readonly', 'abstract', 'get', 'set', 'accessibility_modifier']);

/** A declaration or value, and its members, as they look from outside. Bodies and values are left out. */
export function declared(node: SyntaxNode, name: string, owner: string | undefined): Export[] {
  const entry = { name, owner, line: node.line };
  const alias = node.type === 'type_alias_declaration' ? node.field('value') : undefined;
  const body = CONTAINER.test(node.type) ? node.field('body') : alias?.type === 'object_type' ? alias : undefined;
  if (!body) {
    const pieces = [name, node.field('type_parameters'), ' = ', alias];
    return [{ ...entry, signature: alias ? signature(pieces) : signatureOf(node, name) }];
  }
  const kind = node.type.includes('class') ? 'class' : node.type === 'enum_declaration' ? 'enum' : 'interface';
  const heritage = node.children.find(({ type }) => type === 'class_heritage' || type === 'extends_type_clause');
  const head = [has(node, 'abstract') && 'abstract ', `${kind} `, name, node.field('type_parameters'), ' ', heritage];
  return [{ ...entry, signature: signature(head) }, ...members(body, qualified(owner, name), kind === 'interface')];
}

/** Whether a function is the body behind overloads, whose own signature no caller sees. */
export function isOverloaded(node: SyntaxNode, previous: SyntaxNode | undefined): boolean {
  const follows = previous?.type === 'function_signature' || previous?.type === 'method_signature';
  return follows && node.field('body') !== undefined && previous.field('name')?.text === node.field('name')?.text;
}

export function unquoted({ type, text }: SyntaxNode): string {
  return type === 'string' ? text.slice(1, -1) : text;
}

function members(body: SyntaxNode, owner: string, isInterface: boolean): Export[] {
  return body.children.flatMap((node, index, all) => {
    if (node.type === 'decorator' || node.type === 'class_static_block' || isOverloaded(node, all[index - 1]))
      return [];
    if (node.type === 'index_signature') return { name: '[]', owner, line: node.line, signature: signature([node]) };
    const name = memberName(node);
    if (name.startsWith('#') || has(node, 'private')) return [];
    const modifiers = node.parts.filter(({ type, text }) => MODIFIERS.has(type) && text !== 'public');
    const label = [...modifiers.map(({ text }) => text), name].join(' ') + (has(node, '?') ? '?' : '');
    const required = (isInterface && !has(node, '?')) || has(node, 'abstract');
    // The values of an enum are part of what it promises.
    const shape =
      node.type === 'enum_assignment' ? signature([name, ' = ', node.field('value')]) : signatureOf(node, label);
    return { name, owner, line: node.line, signature: shape, required };
  });
}

function memberName(node: SyntaxNode): string {
  const key = node.field('name') ?? node.field('property');
  return !key && node.field('parameters') ? '()' : unquoted(key ?? node);
}

/** A function reads the same whether it is declared or assigned. */
function signatureOf(node: SyntaxNode, label: string): Signature | undefined {
  const isCallable = (candidate: SyntaxNode) => candidate.field('parameters') ?? candidate.field('parameter');
  const type = isCallable(node) ? undefined : node.field('type');
  if (type) return signature([label, type]);
  const value = isCallable(node) ? node : (node.field('value') ?? node);
  const list = isCallable(value);
  // What a call or another name yields could be anything, the old function included.
  if (!list)
    return /^(call_expression|member_expression|identifier)$|_pattern$/.test(value.type)
      ? undefined
      : signature([label]);

  const returns = value.field('return_type');
  const manner = !returns && `${has(value, 'async') ? 'async ' : ''}${has(value, '*') ? '*' : ''}`;
  const around = (parameters: Piece[]) => [manner, label, value.field('type_parameters'), ...parameters, returns];
  const parameters = list.type === 'identifier' ? [list] : list.children;
  return signature(
    around(list.type === 'identifier' ? ['(', list, ')'] : [list]),
    around(['(', ...parameters.flatMap(parameter), ')']),
  );
}

/** A typed parameter's name and default value are the function's own business. */
function parameter(node: SyntaxNode): Piece[] {
  const pattern = node.field('pattern') ?? node;
  const type = node.field('type');
  const isOptional = node.type === 'optional_parameter' || node.field('value') !== undefined;
  return [type ? pattern.type === 'rest_pattern' && '...' : pattern, isOptional && '?', type, '·'];
}

function has(node: SyntaxNode, word: string): boolean {
  return node.parts.some(({ type, text }) => type === word || (type === 'accessibility_modifier' && text === word));
}
