import type { SyntaxNode } from '../../core/syntax.ts';
import type { Unit } from '../language.ts';

export function outline(file: SyntaxNode): Unit[] {
  return file.children
    .filter(({ type }) => type === 'function_declaration' || type === 'method_declaration')
    .map((node) => ({ node, name: node.field('name')?.text }));
}
