import type { SyntaxNode } from '../../core/syntax.ts';
import type { Unit } from '../language.ts';

// Set-up runs for every test without being named by any.
const LIFECYCLE = /^(?:set_?up|tear_?down)/i;

export function outline(block: SyntaxNode): Unit[] {
  return block.children.flatMap((node): Unit | Unit[] => {
    const definition = node.type === 'decorated_definition' ? node.field('definition') : node;
    const name = definition?.type.endsWith('_definition') && definition.field('name')?.text;
    if (!definition || !name || LIFECYCLE.test(name)) return [];
    const members = definition.type === 'class_definition' && definition.field('body');
    return members ? { node, name, members: outline(members) } : { node, name };
  });
}
