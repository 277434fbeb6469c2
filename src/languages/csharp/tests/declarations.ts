import { type Row, UNLESS_EXTENDED } from '../../../core/facts/tests.ts';
import type { SyntaxNode } from '../../../core/syntax.ts';
import { oneOf, wordsIn } from '../../../core/words.ts';
import { matcherNamed } from '../../reader/matchers.ts';
import type { Scope, TestFile, Value } from '../../reader/scope.ts';
import { excerpt } from '../../reader/spelling.ts';
import type { Declaration, RawAssertion, RawModifier, Table } from '../../reader/test-language.ts';
import { conditionsByLine } from '../syntax.ts';

interface Attribute {
  node: SyntaxNode;
  name: string;
  /** The values that are given by position, and those that are given by name. */
  values: SyntaxNode[];
  named: Map<string, SyntaxNode>;
}

const TEST = /(?:Fact|Theory|TestMethod)$|^(?:Test|TestCase|TestCaseSource|Property)$/;
const HOOK = /(?:SetUp|TearDown|Initialize|Cleanup)$/;
const ROW = oneOf('InlineData TestCase DataRow Arguments');
const SOURCE = oneOf('MemberData ClassData TestCaseSource DynamicData');

export function declaration(value: Value): Declaration | undefined {
  const { node, scope } = value;
  const name = node.field('name');
  if (!name || !/^(?:class|record|method|constructor)_declaration$/.test(node.type)) return undefined;
  const attributes = attributesOf(node);
  const modifiers = [...attributes.flatMap(modifiersIn), ...buildConditions(name, scope.file)];
  const common = { title: name.text, line: name.line, modifiers };
  const block = node.field('body');
  const body = block && scope.value(block);
  // xUnit's set-up is the constructor.
  if (node.type === 'constructor_declaration') return { ...common, kind: 'hook', body, modifiers: [] };
  if (node.type !== 'method_declaration') {
    const bases = wordsIn(node.children.find(({ type }) => type === 'base_list')?.text ?? '').slice(0, 1);
    return { ...common, kind: 'suite', body, bases, modifiers: [...modifiers, ...hidingOf(node, attributes)] };
  }
  if (attributes.some((each) => HOOK.test(each.name))) return { ...common, kind: 'hook', body: value, modifiers: [] };
  if (!attributes.some((each) => TEST.test(each.name))) return undefined;
  const assertions = attributes.flatMap((attribute) => expectedException(attribute, value));
  return { ...common, kind: 'test', body: value, tables: tablesOf(attributes, scope), assertions };
}

function attributesOf({ children }: SyntaxNode): Attribute[] {
  const nodes = children.filter(({ type }) => type === 'attribute_list').flatMap((list) => list.children);
  return nodes.map((node) => {
    const given = node.children[1]?.children.flatMap((argument) => argument.children.slice(-1)) ?? [];
    const [named, values] = [new Map<string, SyntaxNode>(), [] as SyntaxNode[]];
    for (const each of given) {
      const key = each.type === 'assignment_expression' && each.field('left');
      if (key) named.set(key.text, each.field('right') ?? each);
      else values.push(each);
    }
    return {
      node,
      name:
        wordsIn(node.field('name')?.text ?? '')
          .at(-1)
          ?.replace(/Attribute$/, '') ?? '',
      values,
      named,
    };
  });
}

const isSkipped = ({ named }: Attribute) =>
  ['Skip', 'Ignore', 'IgnoreMessage'].some((key) => (named.get(key)?.text ?? 'null') !== 'null') ||
  named.get('Explicit')?.text === 'true';

function modifiersIn(attribute: Attribute): RawModifier[] {
  const { node, name, named } = attribute;
  if (name === 'Ignore' || name === 'Explicit' || name === 'Skip') return [{ effect: 'skip', node, text: `[${name}]` }];
  if (name.startsWith('Retry')) return [{ effect: 'retry', node, count: 1 }];
  if (name === 'Platform' || name === 'OSCondition') return [{ effect: 'skip', node, if: node.text }];
  if (!isSkipped(attribute)) return [];
  // A skipped row leaves the others running.
  const condition = ROW.test(name) ? node : (named.get('SkipUnless') ?? named.get('SkipWhen'));
  return [{ effect: 'skip', node, text: `[${node.text}]`, if: condition?.text }];
}

/** An abstract class's tests run only in its subclasses, and MSTest looks only into a class that is marked. */
function hidingOf(suite: SyntaxNode, attributes: readonly Attribute[]): RawModifier[] {
  const node = suite.children.find(({ type, text }) => type === 'modifier' && text === 'abstract');
  if (node) return [{ effect: 'skip', node, if: UNLESS_EXTENDED }];
  const isMarked = attributes.some(({ name }) => name.endsWith('TestClass')) || /\bpartial class\b/.test(suite.text);
  const hasTests = suite.field('body')?.children.some(({ text }) => text.startsWith('[TestMethod'));
  return hasTests && !isMarked ? [{ effect: 'skip', node: suite, text: 'the lack of [TestClass]' }] : [];
}

const conditionsOfFile = new WeakMap<TestFile, ReturnType<typeof conditionsByLine>>();

/** What stands inside `#if` is a test only in some builds. */
function buildConditions(node: SyntaxNode, file: TestFile): RawModifier[] {
  if (!file.mentions('#if')) return [];
  const conditions = conditionsOfFile.get(file) ?? conditionsByLine(file.source.text);
  conditionsOfFile.set(file, conditions);
  return (conditions[node.line - 1] ?? []).map((each) => ({
    effect: 'skip',
    node,
    text: `#if ${each}`,
    if: `!${each}`.replace('!!', ''),
  }));
}

function tablesOf(attributes: readonly Attribute[], scope: Scope): Table[] {
  const rows = attributes.filter(({ name }) => ROW.test(name)).map((row) => rowOf(row, scope));
  const sources = attributes
    .filter(({ name }) => SOURCE.test(name))
    .map(({ values }) => scope.lookUp(wordsIn(values[0]?.text ?? '').at(-1) ?? '').at(-1) ?? ('hidden' as const));
  return rows.length > 0 ? [rows, ...sources] : sources;
}

function rowOf({ node, values, named }: Attribute, scope: Scope): Row {
  const cells = [...values, named.get('ExpectedResult') ?? []].flat().map((cell) => scope.value(cell).inlined);
  return { line: node.line, text: excerpt(node.text), values: cells.join() };
}

/** MSTest's `[ExpectedException]`, and NUnit's `ExpectedResult`, which is compared with what the test returns. */
function expectedException({ node, name, values: [type], named }: Attribute, body: Value): RawAssertion[] {
  const label = excerpt(node.text);
  if (named.has('ExpectedResult'))
    return [{ matcher: matcherNamed('ok'), subject: body, args: [], label, incidental: true }];
  const expected = name === 'ExpectedException' && type?.children[0];
  return expected
    ? [{ matcher: matcherNamed('throws'), subject: body, args: [body.scope.value(expected)], label }]
    : [];
}
