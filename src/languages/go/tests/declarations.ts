import type { SyntaxNode } from '../../../core/syntax.ts';
import { oneLine } from '../../../core/text.ts';
import { isSelf } from '../../reader/calls.ts';
import { matcherNamed } from '../../reader/matchers.ts';
import type { Scope, Value } from '../../reader/scope.ts';
import type { Callable, Chain, Link } from '../../reader/shapes.ts';
import type { Declaration, RawModifier } from '../../reader/test-language.ts';
import { ginkgoDeclaration } from './ginkgo.ts';

const SUITE_HOOKS = ['SetupSuite', 'SetupTest', 'BeforeTest', 'AfterTest', 'TearDownTest', 'TearDownSuite'];

export function declaration(value: Value): Declaration | undefined {
  const { shape, node } = value;
  if (shape?.is === 'chain') return subtest(shape, value) ?? ginkgoDeclaration(shape, value.scope);
  if (shape?.is !== 'function' || !shape.name) return undefined;
  const found = node.type === 'method_declaration' ? suiteMethod(shape.name) : testFunction(shape.name, shape, node);
  return found && { ...found, title: shape.name, body: value };
}

function suiteMethod(name: string): Pick<Declaration, 'kind'> | undefined {
  if (SUITE_HOOKS.includes(name)) return { kind: 'hook' };
  return name.startsWith('Test') ? { kind: 'test' } : undefined;
}

function testFunction(name: string, shape: Callable, node: SyntaxNode): Omit<Declaration, 'title'> | undefined {
  if (name === 'TestMain' && node.text.includes('*testing.M')) {
    const runs = shape.body?.find('identifier').some(({ text }) => text === shape.parameters[0]?.[0]?.name);
    return { kind: 'hook', modifiers: runs ? [] : [{ effect: 'skip', node, text: 'TestMain without m.Run()' }] };
  }
  if (isNamed(name, 'Test') || isNamed(name, 'Fuzz')) return { kind: 'test' };
  const output = shape.body && isNamed(name, 'Example') ? outputOf(shape.body) : undefined;
  if (output === undefined) return undefined;
  const matcher = { ...matcherNamed('equal'), implies: JSON.stringify(output) };
  return { kind: 'test', assertions: [{ matcher, args: [], label: `Output: ${output}` }] };
}

/** `Testify` is no test: what follows the prefix must not be in lower case. */
function isNamed(name: string, prefix: string): boolean {
  const next = name.charAt(prefix.length);
  return name.startsWith(prefix) && next === next.toUpperCase();
}

/** A subtest with a computed name is the body of a loop, and is read as part of the test around it. */
function subtest({ links }: Chain, { scope }: Value): Declaration | undefined {
  const [owner, call] = links;
  const [name, given] = (links.length === 2 && call?.name === 'Run' && call.args) || [];
  if (!owner || !given || !name?.type.endsWith('string_literal')) return undefined;
  const body = given.type === 'func_literal' ? scope.value(given) : namedBody(given, owner, scope);
  return body && { kind: 'test', title: name.text.slice(1, -1), body };
}

/** The function that `t.Run` or a suite's `Run` is given by name. Others have a `Run` too, and give it data. */
function namedBody(given: SyntaxNode, owner: Link, scope: Scope): Value | undefined {
  const isMember = given.type === 'selector_expression';
  const isOwn = isMember && given.field('operand')?.text === owner.name && isSelf(owner, scope);
  const method = isOwn && given.field('field')?.text;
  if (method) return scope.method(method, 0) ?? scope.value(given);
  return owner.name === 't' && (isMember || given.type === 'identifier') ? scope.value(given) : undefined;
}

/** An example runs only if it ends with the output to expect. */
function outputOf({ text }: SyntaxNode): string | undefined {
  const at = text.search(/\/[/*]\s*(?:unordered )?output:/i);
  return at < 0 ? undefined : oneLine(text.slice(text.indexOf(':', at) + 1, -1).replaceAll('//', ''));
}

/** The file is left out unless each term of its `//go:build` line holds. */
export function buildConstraints({ parent, start }: SyntaxNode): RawModifier[] {
  const header = parent?.parts.filter(({ end }) => end <= start) ?? [];
  const find = (prefix: string) => header.find(({ text }) => text.startsWith(prefix));
  const node = find('//go:build ') ?? find('// +build ');
  if (!node) return [];
  const terms = node.text.slice(node.text.indexOf('build ') + 'build '.length).split(/&&|,/);
  // A least version of Go holds for everyone who keeps up.
  return terms
    .map((term) => term.trim())
    .filter((term) => !term.startsWith('go1.'))
    .map((term) => ({ effect: 'skip', node, if: term === 'ignore' ? '' : `!${term}` }));
}
