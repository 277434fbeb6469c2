import { UNLESS_EXTENDED } from '../../../core/facts/tests.ts';
import type { SyntaxNode } from '../../../core/syntax.ts';
import { oneOf, wordsIn } from '../../../core/words.ts';
import { itemsOf, rowOf } from '../../reader/frame.ts';
import { matcherNamed } from '../../reader/matchers.ts';
import type { Scope, Value } from '../../reader/scope.ts';
import type { Chain } from '../../reader/shapes.ts';
import { excerpt } from '../../reader/spelling.ts';
import type { Declaration, RawAssertion, RawModifier, Table } from '../../reader/test-language.ts';

interface Annotation {
  node: SyntaxNode;
  name: string;
  args: readonly SyntaxNode[];
}

const TEST = /Test$|^Test(?:Factory|Template)$/;
/** Kotest's words, in all its styles. One that holds other tests becomes a suite. */
const KOTEST = oneOf('test it should then expect scenario describe context given when and feature');
const KOTEST_HOOK = /^(?:before|after)(?:Test|Each|Spec|Any|Container)$/;

export function declaration(value: Value): Declaration | undefined {
  const { node, shape, scope } = value;
  if (shape?.is === 'chain') return scope.file.mentions('Spec') ? kotest(shape, value) : undefined;
  const name = node.field('name');
  if (!name || !node.type.endsWith('_declaration')) return undefined;
  const annotations = annotationsOf(node);
  const modifiers = annotations.flatMap(modifiersIn);
  const common = { title: name.text.replaceAll('`', ''), line: name.line, modifiers };
  if (node.type !== 'function_declaration') return { ...common, ...suite(node, modifiers, scope) };
  if (annotations.some((each) => /^(?:Before|After)/.test(each.name))) return { ...common, kind: 'hook', body: value };
  if (!annotations.some((each) => TEST.test(each.name))) return undefined;
  // JUnit 5 passes over it without a word.
  const hiding = keywordOf(node, 'private');
  if (hiding) modifiers.push({ effect: 'skip', node: hiding });
  const tables = annotations.flatMap((annotation) => tablesOf(annotation, scope));
  const assertions = annotations.flatMap((annotation) => expectedException(annotation, value));
  return { ...common, kind: 'test', body: value, tables, assertions };
}

function suite(node: SyntaxNode, own: RawModifier[], scope: Scope): Omit<Declaration, 'title'> {
  const parents = node.children.find(({ type }) => type === 'delegation_specifiers');
  // A Kotest class hands its tests to its parent's constructor.
  const body = (/^\w+Spec\(\s*\{/.test(parents?.text ?? '') && parents?.find('lambda')[0]) || node.field('body');
  const abstract = keywordOf(node, 'abstract');
  const modifiers: RawModifier[] = abstract ? [...own, { effect: 'skip', node: abstract, if: UNLESS_EXTENDED }] : own;
  return { kind: 'suite', body: body && scope.value(body), bases: wordsIn(parents?.text ?? '').slice(0, 1), modifiers };
}

const modifiersOf = ({ children: [first] }: SyntaxNode) => (first?.type === 'modifiers' ? first.children : []);
const keywordOf = (node: SyntaxNode, word: string) => modifiersOf(node).find(({ text }) => text === word);

function annotationsOf(declared: SyntaxNode): Annotation[] {
  return modifiersOf(declared).flatMap((node) => {
    const name = /^@(?:\w+\.)*(\w+)/.exec(node.text)?.[1];
    return name ? { node, name, args: node.children[0]?.field('arguments')?.children ?? [] } : [];
  });
}

function modifiersIn({ node, name }: Annotation): RawModifier[] {
  if (name === 'Disabled' || name === 'Ignore' || name === 'Ignored')
    return [{ effect: 'skip', node, text: `@${name}` }];
  if (name.startsWith('Retry')) return [{ effect: 'retry', node, count: 1 }];
  if (/expected ?= ?(?:AssertionError|Throwable)::/.test(node.text)) return [{ effect: 'fails', node }];
  return /^(?:Disabled|Enabled)/.test(name) ? [{ effect: 'skip', node, if: node.text.replace(/\s/g, '') }] : [];
}

function tablesOf({ name, args }: Annotation, scope: Scope): Table[] {
  if (!name.endsWith('Source')) return [];
  if (name !== 'CsvSource' && name !== 'ValueSource') return ['hidden'];
  const values = args.map((arg) => scope.value(arg));
  return [values.flatMap((each) => itemsOf(each) ?? each).map(rowOf)];
}

function expectedException({ node, args }: Annotation, body: Value): RawAssertion[] {
  const type = args.find(({ text }) => text.startsWith('expected'))?.children.at(-1)?.children[0];
  if (!type) return [];
  return [
    { matcher: matcherNamed('throws'), subject: body, args: [body.scope.value(type)], label: excerpt(node.text) },
  ];
}

/** `test("title") { … }`, `"title" { … }` and `"title" should { … }`, each perhaps with a `.config(…)`. */
function kotest({ root, links }: Chain, { node, scope }: Value): Declaration | undefined {
  const [first] = links;
  const lambda = links.at(-1)?.args?.at(-1);
  if (!first || lambda?.type !== 'lambda' || links.length > 2) return undefined;
  const body = scope.value(lambda);
  if (!root && KOTEST_HOOK.test(first.name)) return { kind: 'hook', title: first.name, body };
  const word = first.name.replaceAll('`', '').toLowerCase();
  const isCrossedOut = word.startsWith('x') && KOTEST.test(word.slice(1));
  const isDeclaring = isCrossedOut || KOTEST.test(word) || word === '' || word === 'config';
  const name = root ?? first.args?.[0];
  if (!isDeclaring || name?.type !== 'string_literal') return undefined;
  const [, prefix = '', title = ''] = /^"(!|f:)?(.*)"$/s.exec(name.text) ?? [];
  const settings = links.find((link) => link.name === 'config')?.args?.flatMap((arg) => setting(arg, scope)) ?? [];
  const mark = isCrossedOut ? first.name : prefix;
  const marked: RawModifier[] = mark ? [{ effect: mark === 'f:' ? 'only' : 'skip', node, text: `"${mark}"` }] : [];
  return { kind: 'test', title, body, modifiers: [...settings, ...marked] };
}

function setting(node: SyntaxNode, scope: Scope): RawModifier[] {
  const key = node.children[0]?.text;
  if (key === 'enabled') return [{ effect: 'skip', node, unless: scope.value(node) }];
  return key === 'enabledIf' || key === 'enabledOrReasonIf' ? [{ effect: 'skip', node, if: node.text }] : [];
}
