import type { SyntaxNode } from '../../../core/syntax.ts';
import { oneOf } from '../../../core/words.ts';
import type { Scope, TestFile, Value } from '../../reader/scope.ts';
import type { Chain, Link } from '../../reader/shapes.ts';

const IMPORT = /\b(?:import|const|let|var)\s+([^;='"`()]{1,600})(?:\bfrom\s*|=\s*require\(\s*)['"]([^'"\n]+)['"]/g;
const ASSERT_MODULE = oneOf('assert node:assert assert/strict node:assert/strict');
const RUNNER_MODULE = oneOf('node:test vitest chai mocha bun:test @jest/globals @playwright/test @effect/vitest');
const DEFAULT_TEST_MODULE = oneOf('node:test ava tape @playwright/test');
const LIBRARY_NAME = oneOf('it xit fit test xtest describe xdescribe fdescribe suite context expect assert chai');
const MAX_ALIASES = 4;

type Imports = Map<string, string[]>;
const importsByFile = new WeakMap<TestFile, Imports>();

/** The chain's links, with the name that it starts from spelled as its library does: past imports and local aliases. */
export function libraryLinks({ root, links }: Chain, scope: Scope, depth = 0): Link[] {
  const [first] = links;
  if (!first || root || depth > MAX_ALIASES) return links;
  const linksNamed = (names: string[]) => names.map((name) => ({ name, node: first.node }));
  const imported = importsOf(scope.file).get(first.name);
  if (imported) return splice(linksNamed(imported), links);

  const alias = scope.lookUp(first.name).at(-1);
  const chain = alias && alias.node.start !== first.node.start && chainOf(alias);
  if (!chain) return links;
  // It returns a test context with assertions, under whatever name.
  if (chain.links[0]?.name === 'tspl' && !alias.part) return splice(linksNamed(['t']), links);
  const target = [...libraryLinks(chain, alias.scope, depth + 1), ...linksNamed(alias.part.split('.').slice(1))];
  return LIBRARY_NAME.test(target[0]?.name) ? splice(target, links) : links;
}

export function chainOf({ node, scope }: Value): Chain | undefined {
  if (node.type === 'identifier') return { is: 'chain', links: [{ name: node.text, node }] };
  const shape = scope.file.shapeOf(node);
  return shape?.is === 'chain' ? shape : undefined;
}

export function isStatement({ parent }: SyntaxNode): boolean {
  return parent?.type === 'await_expression' ? isStatement(parent) : parent?.type === 'expression_statement';
}

/** Puts `target` in the place of a chain's first name, and keeps the call that was made of that name. */
function splice(target: Link[], [first, ...rest]: Link[]): Link[] {
  const last = target.at(-1);
  if (!last || !first?.args) return [...target, ...rest];
  if (last.args) return [...target, { ...first, name: '' }, ...rest];
  return [...target.slice(0, -1), { ...first, name: last.name }, ...rest];
}

function importsOf(file: TestFile): Imports {
  let imports = importsByFile.get(file);
  if (!imports) {
    const clauses = [...file.source.folded.matchAll(IMPORT)];
    imports = new Map(clauses.flatMap(([, names = '', from = '']) => aliasesIn(names, from)));
    importsByFile.set(file, imports);
  }
  return imports;
}

/** Each local name of an import, with the names that it stands for. */
function aliasesIn(clause: string, from: string): [string, string[]][] {
  const isAssert = ASSERT_MODULE.test(from);
  const [whole = '', named = ''] = clause.replace('}', '{').split('{');
  const members = named.split(',').flatMap((member): [string, string[]][] => {
    const [name = '', local = name] = member
      .replace(' as ', ':')
      .split(':')
      .map((part) => part.trim());
    if (isAssert) return [[local, name === 'strict' || name === 'default' ? ['assert'] : ['assert', name]]];
    return local !== name && (RUNNER_MODULE.test(from) || LIBRARY_NAME.test(name)) ? [[local, [name]]] : [];
  });
  const local = whole.replace(',', '').trim().split(' ').at(-1);
  if (!local) return members;
  if (isAssert) return [...members, [local, ['assert']]];
  if (DEFAULT_TEST_MODULE.test(from) && !whole.includes('*')) return [...members, [local, ['test']]];
  return RUNNER_MODULE.test(from) ? [...members, [local, []]] : members;
}
