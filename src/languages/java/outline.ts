import type { SyntaxNode } from '../../core/syntax.ts';
import type { Unit } from '../language.ts';

// Set-up runs for every test without being named by any.
const LIFECYCLE = /^@(?:Before|After)/;

export function outline(body: SyntaxNode): Unit[] {
  return body.children.flatMap((node): Unit | Unit[] => {
    const members = node.type === 'class_declaration' && node.field('body');
    if (members) return { node, name: node.field('name')?.text, members: outline(members) };
    if (node.type !== 'method_declaration' || LIFECYCLE.test(node.text)) return [];
    return { node, name: node.field('name')?.text };
  });
}
