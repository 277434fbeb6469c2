import type { SyntaxNode } from '../../../core/syntax.ts';
import { closest } from '../../code/nodes.ts';
import { type Entry, entry, once } from './entry.ts';

const LITERAL = /^(?:string|template_string|number|true|false|regex|unary_expression)$/;

/** The literals in a configuration script, under the keys of the objects round them. Nothing is run. */
export const scriptEntries = once((source) => {
  const { root } = source.tree();
  const declarations = root.find('variable_declarator');
  const constants = new Map(declarations.map((node) => [node.field('name')?.text, node.field('value')]));
  return entriesIn(root, [], constants);
});

type Constants = ReadonlyMap<string | undefined, SyntaxNode | undefined>;

function entriesIn(node: SyntaxNode | undefined, keys: string[], constants?: Constants): Entry[] {
  if (!node) return [];
  const { type, text, line } = node;
  if (type === 'pair')
    return entriesIn(node.field('value'), [...keys, unquoted(node.field('key')?.text ?? '')], constants);
  // Constants are followed one step, which rules out circles.
  if (type === 'shorthand_property_identifier') return entriesIn(constants?.get(text), [...keys, text]);
  if (keys.length > 0 && type === 'identifier') return entriesIn(constants?.get(text), keys);
  if (isOpaque(node, keys)) return [];
  if (LITERAL.test(type)) return keys.length > 0 ? [entry(keys, unquoted(text), line, itemOf(node))] : [];
  return node.children.flatMap((child) => entriesIn(child, keys, constants));
}

function itemOf(node: SyntaxNode): string {
  const item = closest(node, ({ type, parent }) => type === 'object' && parent?.type !== 'pair');
  return `${item?.start}`;
}

/** Under a key, what a condition or a call makes of its literals is not known. */
function isOpaque(node: SyntaxNode, keys: string[]): boolean {
  if (node.type === 'unary_expression') return !node.text.startsWith('-');
  return keys.length > 0 && /^(?:ternary|binary|call|member)_expression$/.test(node.type) && !node.find('object')[0];
}

function unquoted(text: string): string {
  return text.replace(/^(['"`])(.*)\1$/s, '$2');
}
