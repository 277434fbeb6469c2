import type { SyntaxNode } from '../../../core/syntax.ts';
import type { Value } from '../../reader/scope.ts';
import type { Declaration, RawModifier } from '../../reader/test-language.ts';
import { isLifecycle } from '../layout.ts';
import { mocksOf, modifiersOf, tablesOf } from './marks.ts';
import { definitionOf } from './shapes.ts';

export function declaration({ node, scope }: Value): Declaration | undefined {
  if (!node.type.endsWith('_definition') || !isCollected(node.parent, scope.file.source.text)) return undefined;
  const definition = definitionOf(node);
  const title = definition.field('name')?.text ?? '';
  const isClass = definition.type === 'class_definition';
  const marks = node === definition ? [] : node.children.slice(0, -1).flatMap(({ children }) => children);
  const fixture = marks.find(({ text }) => text.includes('fixture') && !text.includes('mark.'));

  if (!isClass && (fixture ? fixture.text.includes('autouse=True') : isLifecycle(title))) {
    return { kind: 'hook', title, body: scope.value(node) };
  }
  if (isClass ? !isSuite(definition, scope.file.source.text) : fixture || !title.startsWith('test')) return undefined;
  const values = marks.map((mark) => scope.value(mark));
  return {
    kind: isClass ? 'suite' : 'test',
    title,
    line: definition.line,
    body: scope.value((isClass && definition.field('body')) || node),
    modifiers: [...values.flatMap(modifiersOf), ...values.flatMap(mocksOf), ...shadowing(node, title)],
    tables: values.flatMap(tablesOf),
  };
}

/** Of two definitions with one name, only the later exists. */
function shadowing({ parent, end }: SyntaxNode, title: string): RawModifier[] {
  if (!parent?.text.includes(` ${title}(`, end - parent.start)) return [];
  const node = parent.children.find((later) => later.start >= end && definitionOf(later).field('name')?.text === title);
  return node ? [{ effect: 'skip', node, text: 'a second definition' }] : [];
}

/** Runners look in a module and its test classes, also behind an `if`, but not inside functions. */
function isCollected(place: SyntaxNode | undefined, text: string): boolean {
  if (!place) return true;
  if (place.type === 'function_definition' || place.type === 'decorated_definition') {
    return definitionOf(place).type === 'class_definition' && isCollected(place.parent, text);
  }
  return (place.type !== 'class_definition' || isSuite(place, text)) && isCollected(place.parent, text);
}

/** Any base class may be a `TestCase`, and the tests of a mixin run in the classes that inherit them. */
function isSuite(definition: SyntaxNode, text: string): boolean {
  const name = definition.field('name')?.text ?? '';
  if (name.startsWith('Test') || name.includes('Mixin') || name.includes('Base') || name.endsWith('Tests')) return true;
  const bases = definition.field('superclasses')?.children ?? [];
  return bases.some((base) => base.text !== 'object') || text.includes(`(${name}`) || text.includes(`, ${name}`);
}
