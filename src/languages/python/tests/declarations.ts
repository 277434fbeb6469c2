import { UNLESS_EXTENDED } from '../../../core/facts/tests.ts';
import type { SyntaxNode } from '../../../core/syntax.ts';
import type { Scope, Value } from '../../reader/scope.ts';
import type { Declaration, RawModifier } from '../../reader/test-language.ts';
import { isLifecycle } from '../layout.ts';
import { mocksOf, modifiersOf, tablesOf } from './marks.ts';
import { definitionOf } from './shapes.ts';

export function declaration({ node, scope }: Value): Declaration | undefined {
  if (!node.type.endsWith('_definition') || !isCollected(node.parent, scope.file.source.text)) return undefined;
  const definition = definitionOf(node);
  const title = definition.field('name')?.text ?? '';
  const marks = marksOn(scope.value(node));
  const modifiers = () => [...marks.flatMap(modifiersOf), ...marks.flatMap(mocksOf), ...shadowing(node, title, scope)];
  const common = () => ({ title, line: definition.line, modifiers: modifiers(), tables: marks.flatMap(tablesOf) });
  if (definition.type === 'class_definition') {
    return isSuite(definition, scope.file.source.text) ? suite(definition, common(), scope) : undefined;
  }

  const body = scope.value(node);
  const fixture = marks.find(isFixtureMark);
  if (fixture ? fixture.written.includes('autouse=true') : isLifecycle(title)) return { kind: 'hook', title, body };
  if (fixture || !title.startsWith('test')) return undefined;
  const test = common();
  test.modifiers.push(...neverStarted(definition));
  const fixtures = fixturesOf(definition, scope);
  test.tables.push(...fixtures.flatMap(({ resolved }) => marksOn(resolved)).flatMap(tablesOf));
  return { ...test, kind: 'test', body, fixtures };
}

/** To call a generator or a coroutine runs none of its body, and a plain `TestCase` only calls. A decorator may run it. */
function neverStarted(test: SyntaxNode): RawModifier[] {
  const pause = test.field('body')?.children.find(({ text }) => text === 'yield');
  const isWrapped = test.parent?.children.some(({ type, text }) => type === 'decorator' && !text.includes('mark.'));
  if (pause && !isWrapped) return [{ effect: 'skip', node: pause }];
  const owner = test.text.startsWith('async') ? test.parent?.parent : undefined;
  const isPlain = owner?.type === 'class_definition' && /^(?:unittest\.)?TestCase$/.test(basesOf(owner).join());
  return isPlain ? [{ effect: 'skip', node: owner, text: 'a TestCase that does not await' }] : [];
}

function marksOn({ node, scope }: Value): Value[] {
  const decorators = node.type === 'decorated_definition' ? node.children.slice(0, -1) : [];
  return decorators.flatMap(({ children }) => children).map((mark) => scope.value(mark));
}

const isFixtureMark = ({ node: { text } }: Value) => text.includes('fixture') && !text.includes('mark.');

/** The parameters of a test that name a fixture. */
function fixturesOf(test: SyntaxNode, scope: Scope): Value[] {
  const names = (test.field('parameters')?.children ?? []).map((each) => scope.value(each.children[0] ?? each));
  return names.filter(({ resolved }) => marksOn(resolved).some(isFixtureMark));
}

function suite(node: SyntaxNode, common: Omit<Declaration, 'kind'>, scope: Scope): Declaration {
  const body = node.field('body');
  const bases = basesOf(node).map((base) => base.slice(base.lastIndexOf('.') + 1));
  const modifiers = [...(common.modifiers ?? [])];
  // pytest takes a class that is no `TestCase` only by its name, and only if it can make one.
  const isPlain = bases.length === 0 && node.text.includes('def test');
  if (isPlain && !common.title.startsWith('Test')) {
    modifiers.push({ effect: 'skip', node, text: 'a name that does not start with Test', if: UNLESS_EXTENDED });
  }
  const init = body?.children.find((member) => member.text.startsWith('def __init__('));
  if (isPlain && init && common.title.startsWith('Test'))
    modifiers.push({ effect: 'skip', node: init, text: '__init__' });
  return { ...common, kind: 'suite', body: body && scope.value(body), bases, modifiers };
}

function basesOf(definition: SyntaxNode): string[] {
  return (definition.field('superclasses')?.children ?? []).map(({ text }) => text).filter((base) => base !== 'object');
}

/** Of two definitions with one name, only the later exists. A name can also be deleted, or hidden. */
function shadowing({ parent, end }: SyntaxNode, title: string, { file }: Scope): RawModifier[] {
  if (!parent || file.occurrences(title, parent) < 2) return [];
  const later = parent.children.filter(({ start }) => start >= end);
  const twin = later.find((each) => definitionOf(each).field('name')?.text === title);
  if (twin) return [{ effect: 'skip', node: twin, text: 'a second definition' }];
  const undoing = [`del ${title}`, `${title} = None`, `${title}.__test__ = False`];
  return later.filter(({ text }) => undoing.includes(text)).map((node) => ({ effect: 'skip', node }));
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
  return basesOf(definition).length > 0 || text.includes(`(${name}`) || text.includes(`, ${name}`);
}
