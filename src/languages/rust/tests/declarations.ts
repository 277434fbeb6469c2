import type { Row } from '../../../core/facts/tests.ts';
import type { SyntaxNode } from '../../../core/syntax.ts';
import { oneOf } from '../../../core/words.ts';
import { helperNamed, matcherNamed } from '../../reader/matchers.ts';
import type { Scope, Value } from '../../reader/scope.ts';
import { excerpt } from '../../reader/spelling.ts';
import type { Declaration, RawAssertion, RawModifier } from '../../reader/test-language.ts';
import { ONLY_IN_TESTS } from '../product.ts';

const TEST = /^#\[(?:\w+::)*(?:\w*test|test_case|test_matrix|quickcheck)\b/;
const ROW = /^#\[(?:test_)?case\b[\w:]*/;
/** Macros that stand where a test could, and make something else. */
const NO_TESTS = oneOf('thread_local lazy_static mock include cfg_if bitflags');

export function declaration(value: Value, inTest: boolean): Declaration | undefined {
  const { node, scope } = value;
  const title = node.field('name')?.text ?? '';
  if (node.type === 'mod_item') {
    const body = node.field('body');
    const modifiers = attributesOf(node).flatMap(modifiersIn);
    return { kind: 'suite', title: /^tests?$/.test(title) ? '' : title, body: body && scope.value(body), modifiers };
  }
  if (inTest) return undefined;
  if (node.type !== 'function_item') return madeByMacro(value);
  const attributes = attributesOf(node);
  if (!attributes.some(({ text }) => TEST.test(text))) return undefined;
  const rows = attributes.filter(({ text }) => ROW.test(text)).map((row) => rowOf(row, scope));
  return {
    kind: 'test',
    title,
    body: value,
    modifiers: attributes.flatMap(modifiersIn),
    tables: rows.length > 0 ? [rows] : [],
    assertions: attributes.flatMap((attribute) => expectedPanic(attribute, value)),
  };
}

const indices = new WeakMap<SyntaxNode, Map<SyntaxNode, number>>();

/** Attributes stand beside their item, not in it. */
function attributesOf(item: SyntaxNode): SyntaxNode[] {
  const { parent } = item;
  if (!parent) return [];
  const places = indices.get(parent) ?? new Map(parent.children.map((child, index) => [child, index]));
  indices.set(parent, places);
  const end = places.get(item) ?? 0;
  let start = end;
  while (parent.children[start - 1]?.type === 'attribute_item') start--;
  return parent.children.slice(start, end);
}

/** The items of a production file that only its tests have. */
export function testItemsIn({ children }: SyntaxNode): SyntaxNode[] {
  return children.flatMap((item) => {
    if (item.type !== 'mod_item' && item.type !== 'function_item') return [];
    if (attributesOf(item).some(({ text }) => ONLY_IN_TESTS.test(text))) return item;
    const body = item.type === 'mod_item' && item.field('body');
    if (!body) return [];
    return /^tests?$/.test(item.field('name')?.text ?? '') ? item : testItemsIn(body);
  });
}

export function modifiersIn(node: SyntaxNode): RawModifier[] {
  const text = node.text.replace(/\s+/g, '').replace('#!', '#');
  if (/^#\[ignore\b/.test(text)) return [{ effect: 'skip', node, text: '#[ignore]' }];
  const ignoredIf = /^#\[cfg_attr\((.*),ignore\b/.exec(text)?.[1];
  if (ignoredIf) return [{ effect: 'skip', node, if: ignoredIf === 'test' ? '' : ignoredIf }];
  const condition = /^#\[cfg\((.*)\)\]$/.exec(text)?.[1];
  const terms = condition?.startsWith('all(') ? condition.slice(4, -1).split(/,(?![^(]*\))/) : [condition];
  return terms.flatMap((term): RawModifier | [] => {
    if (!term || term === 'test') return [];
    const opposite = /^not\((.*)\)$/.exec(term)?.[1] ?? `!${term}`;
    return { effect: 'skip', node, if: /^(?:any\(\)|false|FALSE|not\(test\))$/.test(term) ? '' : opposite };
  });
}

function rowOf({ line, text }: SyntaxNode, { file }: Scope): Row {
  return { line, text: excerpt(text), values: file.spell(text.replace(ROW, '').slice(0, -1)) };
}

function expectedPanic({ text }: SyntaxNode, body: Value): RawAssertion[] {
  if (!text.startsWith('#[should_panic')) return [];
  const matcher = { ...matcherNamed('throws'), implies: /".*"/s.exec(text)?.[0] };
  return [{ matcher, subject: body, args: [], label: excerpt(text) }];
}

/** Among tests, `check!(name, …)` makes one more. Its body is the closure that it is given, or else out of sight. */
function madeByMacro({ node, scope }: Value): Declaration | undefined {
  const item = node.parent?.type === 'expression_statement' ? node.parent : node;
  const isItem = item.parent?.type === 'source_file' || item.parent?.parent?.type === 'mod_item';
  if (!isItem || (node.type !== 'macro_invocation' && node.type !== 'call_expression')) return undefined;
  const [start, macro = '', title] = /^(\w+)!\s*[({]\s*([a-z]\w*)\s*[,:]/.exec(node.text) ?? [];
  if (!start || !title || NO_TESTS.test(macro)) return undefined;
  const common = { kind: 'test', title, modifiers: attributesOf(item).flatMap(modifiersIn) } as const;
  const closure = node.field('arguments')?.children[1];
  if (closure) return { ...common, body: scope.value(closure) };
  const matcher = { ...helperNamed(macro), implies: scope.file.spell(node.text.slice(start.length, -1)) };
  const body = scope.value(node.children.at(-1) ?? node);
  return { ...common, body, assertions: [{ matcher, args: [], label: excerpt(node.text) }] };
}
