import type { SyntaxNode } from '../../core/syntax.ts';
import type { Unit } from '../language.ts';

const LIFECYCLE = ['setUp', 'setup', 'asyncSetUp', 'tearDown', 'teardown', 'asyncTearDown'];
const LEVELS = ['', 'Class', 'Module', '_method', '_function', '_class', '_module'];

/** Set-up runs for every test without being named by any. */
export function isLifecycle(name: string): boolean {
  return LIFECYCLE.some((stem) => name.startsWith(stem) && LEVELS.includes(name.slice(stem.length)));
}

export function outline(block: SyntaxNode): Unit[] {
  return block.children.flatMap((node): Unit | Unit[] => {
    const definition = node.type === 'decorated_definition' ? node.field('definition') : node;
    const name = definition?.type.endsWith('_definition') && definition.field('name')?.text;
    if (!definition || !name || isLifecycle(name)) return [];
    const members = definition.type === 'class_definition' && definition.field('body');
    return members ? { node, name, members: outline(members) } : { node, name };
  });
}
