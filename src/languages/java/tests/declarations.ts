import { type Row, UNLESS_EXTENDED } from '../../../core/facts/tests.ts';
import type { SyntaxNode } from '../../../core/syntax.ts';
import { oneOf, wordsIn } from '../../../core/words.ts';
import { itemsOf, rowOf } from '../../reader/frame.ts';
import { helperNamed, matcherNamed } from '../../reader/matchers.ts';
import type { Scope, Value } from '../../reader/scope.ts';
import { excerpt } from '../../reader/spelling.ts';
import type { Declaration, RawAssertion, RawModifier, Table } from '../../reader/test-language.ts';

interface Annotation {
  node: SyntaxNode;
  name: string;
  /** A lone argument is named `value`. */
  args: Map<string, SyntaxNode>;
}

const TEST = oneOf('TestFactory TestTemplate Theory Property');
const LISTING = oneOf('CsvSource ValueSource EnumSource');
const PROVIDER = oneOf('DataProvider Parameters');
const RETRY = oneOf('RetryingTest Retry RepeatedIfExceptionsTest Flaky FlakyTest');

export function declaration({ node, scope }: Value): Declaration | undefined {
  const isClass = node.type === 'class_declaration' || node.type === 'interface_declaration';
  if (!isClass && node.type !== 'method_declaration') return undefined;
  const name = node.field('name');
  const annotations = annotationsOf(node);
  const modifiers = annotations.flatMap((annotation) => modifiersIn(annotation, scope));
  const common = { title: name?.text ?? '', line: name?.line, modifiers };
  if (isClass) {
    const body = node.field('body');
    return {
      ...common,
      kind: 'suite',
      tables: annotations.flatMap((annotation) => tablesOf(annotation, common.title, scope)),
      bases: wordsIn(node.field('superclass')?.text ?? '').slice(1, 2),
      body: body && scope.value(body),
      modifiers: [...modifiers, ...unnested(node, annotations, scope), ...abstraction(node), ...mocksOfOwn(node)],
    };
  }

  const body = scope.value(node);
  // A provider answers for its own rows, since no test names the method.
  if (node.field('type')?.text !== 'void' && annotations.some(({ name }) => PROVIDER.test(name)))
    return { ...common, kind: 'hook', tables: [providedBy(common.title, scope)] };
  if (annotations.some(({ name }) => name.startsWith('Before') || name.startsWith('After')))
    return { ...common, kind: 'hook', body };
  const isMarked = annotations.some(({ name }) => name.endsWith('Test') || TEST.test(name));
  if (!isMarked && !isTestByPlace(node, annotations, scope)) return undefined;
  modifiers.push(...passedOver(node, annotations, scope));
  const tables = annotations.flatMap((annotation) => tablesOf(annotation, common.title, scope));
  const assertions = annotations.flatMap((annotation) => expectedException(annotation, body));
  return { ...common, kind: 'test', body, tables, assertions: [...assertions, ...startUpCheck(common.title)] };
}

/** Spring's empty `contextLoads` fails when the application does not start. */
function startUpCheck(title: string): RawAssertion[] {
  return title === 'contextLoads' ? [{ matcher: helperNamed(title), subject: undefined, args: [], label: title }] : [];
}

/** JUnit 5 does not run a method that is private or static, or that returns something. */
function passedOver(method: SyntaxNode, annotations: Annotation[], { file }: Scope): RawModifier[] {
  const hiding = keywordsOf(method)?.parts.find(({ type }) => type === 'private' || type === 'static');
  if (hiding) return [{ effect: 'skip', node: hiding }];
  const node = method.field('type');
  const mustBeVoid = annotations.some(({ name }) => name.endsWith('Test')) && file.mentions('jupiter');
  return node && mustBeVoid && node.text !== 'void' ? [{ effect: 'skip', node, text: 'a return value' }] : [];
}

function keywordsOf({ children: [first] }: SyntaxNode): SyntaxNode | undefined {
  return first?.type === 'modifiers' ? first : undefined;
}

function annotationsOf(declaration: SyntaxNode): Annotation[] {
  return (keywordsOf(declaration)?.children ?? []).map((node) => {
    const args = (node.field('arguments')?.children ?? []).map(
      (arg) => [arg.field('key')?.text ?? 'value', (arg.field('key') && arg.field('value')) ?? arg] as const,
    );
    return { node, name: node.field('name')?.text.split('.').at(-1) ?? '', args: new Map(args) };
  });
}

/** JUnit 3 runs the `test…` methods of a `TestCase`, and TestNG the public ones of a class with `@Test`. */
function isTestByPlace(method: SyntaxNode, annotations: Annotation[], { file }: Scope): boolean {
  const owner = method.parent?.parent;
  const keywords = keywordsOf(method)?.parts.map(({ type }) => type) ?? [];
  if (!owner || !keywords.includes('public') || keywords.includes('static') || method.field('type')?.text !== 'void')
    return false;
  if (annotationsOf(owner).some(({ name }) => name === 'Test')) return annotations.length === 0;
  if (!owner.field('superclass') || !method.field('name')?.text.startsWith('test')) return false;
  // A later version's assertions may be borrowed, but its annotation brings its runner.
  const hasLaterRunner = ['org.junit.Test', 'org.junit.*', 'org.junit.jupiter.api.', 'org.testng.'].some(file.mentions);
  const isTestCase = owner.field('superclass')?.text.endsWith(' TestCase') && !file.mentions('@RunWith');
  return method.field('parameters')?.children.length === 0 && (Boolean(isTestCase) || !hasLaterRunner);
}

function modifiersIn({ node, name, args }: Annotation, scope: Scope): RawModifier[] {
  if (name === 'Disabled' || name === 'Ignore') return [{ effect: 'skip', node, text: `@${name}` }];
  if (name === 'EnumSource') return leftOutConstants({ node, name, args }, scope);
  if (name === 'ExpectedToFail') return [{ effect: 'fails', node }];
  if (RETRY.test(name) || args.has('retryAnalyzer')) return [{ effect: 'retry', node, count: 1 }];
  if (name.startsWith('Disabled') || name.startsWith('Enabled')) return conditionalSkips({ node, name, args }, scope);
  if (/^(?:AssertionError|Throwable)\.class$/.test(args.get('expected')?.text ?? ''))
    return [{ effect: 'fails', node }];
  const enabled = name === 'Test' && args.get('enabled');
  if (enabled) return [{ effect: 'skip', node, unless: scope.value(enabled) }];
  return name === 'Test' && args.get('invocationCount')?.text === '0' ? [{ effect: 'skip', node }] : [];
}

const excludes = ({ args }: Annotation) => /EXCLUDE|MATCH_NONE/.test(args.get('mode')?.text ?? '');

/** `@EnumSource` runs a test for all constants, less those that it names or those that it does not. */
function leftOutConstants(annotation: Annotation, scope: Scope): RawModifier[] {
  const { node, args } = annotation;
  const names = args.get('names');
  const each = names && excludes(annotation) ? rowsOf(scope.value(names)).map(({ values }) => values) : [];
  const isChoice = (names && !excludes(annotation)) || args.has('from') || args.has('to');
  return (isChoice ? ['!named'] : each).map((condition) => ({ effect: 'skip', node, if: condition }));
}

const rowsOf = (value: Value): Row[] => itemsOf(value)?.map(rowOf) ?? [rowOf(value)];

function conditionalSkips({ node, name, args }: Annotation, scope: Scope): RawModifier[] {
  const value = args.get('value');
  // Each system that a test is disabled on is a condition of its own.
  const each = name.startsWith('Disabled') && value && itemsOf(scope.value(value));
  const conditions = each ? each.map(({ inlined }) => inlined) : [value?.text ?? ''];
  return conditions.map((condition) => ({ effect: 'skip', node, if: `${name}(${condition})` }));
}

/** JUnit 5 looks into an inner class only if it is `@Nested`, and neither static nor private. */
function unnested(suite: SyntaxNode, annotations: Annotation[], { file }: Scope): RawModifier[] {
  const keywords = keywordsOf(suite)?.parts ?? [];
  const isInner = suite.parent?.type === 'class_body' && !keywords.some(({ type }) => type === 'abstract');
  if (!isInner || !file.mentions('jupiter') || !/@\w*Test\b/.test(suite.text)) return [];
  const hiding = keywords.find(({ type }) => type === 'static' || type === 'private');
  if (annotations.some(({ name }) => name === 'Nested')) return hiding ? [{ effect: 'skip', node: hiding }] : [];
  // Some build tools run a static class on its own.
  return [
    { effect: 'skip', node: suite, text: 'the lack of @Nested', if: hiding?.type === 'static' ? 'static' : undefined },
  ];
}

/** The tests of an abstract class run only in its subclasses. */
function abstraction(suite: SyntaxNode): RawModifier[] {
  const node = keywordsOf(suite)?.parts.find(({ type }) => type === 'abstract');
  return node ? [{ effect: 'skip', node, if: UNLESS_EXTENDED }] : [];
}

/** `@Mock Harbor harbor` in `HarborTest`. */
function mocksOfOwn(suite: SyntaxNode): RawModifier[] {
  const own = suite.field('name')?.text.replace(/Tests?$/, '');
  return (suite.field('body')?.children ?? [])
    .filter((member) => member.type === 'field_declaration' && member.field('type')?.text === own)
    .filter((field) => annotationsOf(field).some(({ name }) => /^Mock(?:ito)?(?:Bean)?$/.test(name)))
    .map((node) => ({ effect: 'mock', node }));
}

function tablesOf(annotation: Annotation, method: string, scope: Scope): Table[] {
  const { name, args } = annotation;
  if (args.has('dataProvider')) return ['hidden'];
  if (!name.endsWith('Source')) return [];
  const isRows = (key: string) => key !== 'nullValues' && (key.endsWith('s') || key === 'textBlock');
  const value = [...args].find(([key]) => isRows(key))?.[1] ?? (name === 'EnumSource' ? undefined : args.get('value'));
  const provider = value?.text.slice(1, -1) ?? method;
  if (name === 'MethodSource') return [providedBy(provider, scope)];
  if (name === 'FieldSource') return [scope.lookUp(provider).at(-1) ?? 'hidden'];
  if (!value || !LISTING.test(name) || excludes(annotation)) return ['hidden'];
  return [value.text.startsWith('"""') ? textRows(value) : rowsOf(scope.value(value))];
}

function providedBy(method: string, scope: Scope): Table {
  const shape = scope.callee(method, 0)?.shape;
  const last = shape?.is === 'function' ? shape.body?.children.at(-1) : undefined;
  const returned = last?.type === 'return_statement' && last.children[0];
  return returned ? scope.value(returned) : 'hidden';
}

function textRows(block: SyntaxNode): Row[] {
  return block.text
    .replaceAll('"""', '')
    .split('\n')
    .map((text, index) => ({
      line: block.line + index,
      text: excerpt(text),
      values: `"${text.replace(/\s+/g, ' ').trim()}"`,
    }))
    .filter(({ text }) => text && !text.startsWith('#'));
}

function expectedException({ node, args }: Annotation, body: Value): RawAssertion[] {
  const type = args.get('expected') ?? args.get('expectedExceptions');
  if (!type) return [];
  return [
    { matcher: matcherNamed('throws'), subject: body, args: [body.scope.value(type)], label: excerpt(node.text) },
  ];
}
