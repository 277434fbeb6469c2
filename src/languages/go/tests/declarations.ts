import type { SyntaxNode } from '../../../core/syntax.ts';
import { oneLine } from '../../../core/text.ts';
import type { Chain, Declaration, Switch } from '../../reader/dialect.ts';
import { matcherNamed } from '../../reader/matchers.ts';
import type { Value } from '../../reader/scope.ts';

const SUITE_HOOKS = ['SetupSuite', 'SetupTest', 'BeforeTest', 'AfterTest', 'TearDownTest', 'TearDownSuite'];

export function declaration(value: Value): Declaration | undefined {
  const { shape, node } = value;
  if (shape?.is === 'chain') return subtest(shape, value);
  if (shape?.is !== 'function' || !shape.name) return undefined;
  const { name: title, parameters, body } = shape;
  const common = { title, body: value };
  if (node.type === 'method_declaration') {
    if (SUITE_HOOKS.includes(title)) return { ...common, kind: 'hook' };
    return title.startsWith('Test') ? { ...common, kind: 'test' } : undefined;
  }
  if (title === 'TestMain' && node.text.includes('*testing.M')) {
    const runs = body?.find('identifier').some(({ text }) => text === parameters[0]?.[0]?.name);
    return {
      ...common,
      kind: 'hook',
      switches: runs ? [] : [{ effect: 'skip', node, text: 'TestMain without m.Run()' }],
    };
  }
  if (isNamed(title, 'Test') || isNamed(title, 'Fuzz')) return { ...common, kind: 'test' };
  const output = body && isNamed(title, 'Example') ? outputOf(body) : undefined;
  if (output === undefined) return undefined;
  const matcher = { ...matcherNamed('equal'), implies: JSON.stringify(output) };
  return { ...common, kind: 'test', statements: [{ matcher, args: [], label: `Output: ${output}` }] };
}

/** `Testify` is no test: what follows the prefix must not be in lower case. */
function isNamed(name: string, prefix: string): boolean {
  const next = name.charAt(prefix.length);
  return name.startsWith(prefix) && next === next.toUpperCase();
}

/** A subtest with a computed name is the body of a loop, and is read as part of the test around it. */
function subtest({ links }: Chain, { scope }: Value): Declaration | undefined {
  const [name, body] = (links.length === 2 && links[1]?.name === 'Run' && links[1].args) || [];
  if (!name?.type.endsWith('string_literal') || body?.type !== 'func_literal') return undefined;
  return { kind: 'test', title: name.text.slice(1, -1), body: scope.value(body) };
}

/** An example runs only if it ends with the output to expect. */
function outputOf({ text }: SyntaxNode): string | undefined {
  const at = text.search(/\/[/*]\s*(?:unordered )?output:/i);
  return at < 0 ? undefined : oneLine(text.slice(text.indexOf(':', at) + 1, -1).replaceAll('//', ''));
}

/** The file is left out unless each term of its `//go:build` line holds. */
export function buildConstraints({ parent }: SyntaxNode): Switch[] {
  const header =
    parent?.parts.slice(
      0,
      parent.parts.findIndex(({ type }) => type === 'package_clause'),
    ) ?? [];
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
