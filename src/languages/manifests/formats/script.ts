import type { SyntaxNode } from '../../../core/syntax.ts';
import { type Entry, entry, once } from './entry.ts';

const LITERAL = /^(?:string|template_string|number|true|false|regex|unary_expression)$/;

/** The literals in a configuration script, under the keys of the objects round them. Nothing is run. */
export const scriptEntries = once((source) => {
  const { root } = source.tree();
  const declarations = root.find('variable_declarator');
  const constants = new Map(declarations.map((node) => [node.field('name')?.text, node.field('value')]));

  const visit = (node: SyntaxNode | undefined, keys: string[], inConstant: boolean): Entry[] => {
    if (!node) return [];
    const { type, text, line } = node;
    if (type === 'unary_expression' && !text.startsWith('-')) return [];
    if (LITERAL.test(type)) return keys.length > 0 ? [entry(keys, unquoted(text), line)] : [];
    if (type === 'pair')
      return visit(node.field('value'), [...keys, unquoted(node.field('key')?.text ?? '')], inConstant);
    if (type === 'shorthand_property_identifier') return resolve(text, [...keys, text], inConstant);
    if (type === 'identifier') return keys.length > 0 ? resolve(text, keys, inConstant) : [];
    // Under a key, what a condition or a call makes of its literals is not known.
    const isOpaque =
      keys.length > 0 && /^(?:ternary|binary|call|member)_expression$/.test(type) && !node.find('object')[0];
    return isOpaque ? [] : node.children.flatMap((child) => visit(child, keys, inConstant));
  };
  const resolve = (name: string, keys: string[], inConstant: boolean) =>
    inConstant ? [] : visit(constants.get(name), keys, true);
  return visit(root, [], false);
});

function unquoted(text: string): string {
  return text.replace(/^(['"`])(.*)\1$/s, '$2');
}
