import type { SyntaxNode } from '../../../core/syntax.ts';
import { oneOf } from '../../../core/words.ts';
import type { Scope, TestFile, Value } from '../../reader/scope.ts';
import type { Chain, Link } from '../../reader/shapes.ts';

const IMPORT = /\b(?:import|const|let|var)\s+([^;='"`()]{1,600})(?:\bfrom\s*|=\s*require\(\s*)['"]([^'"\n]+)['"]/g;
const ASSERT_MODULE = oneOf('assert node:assert assert/strict node:assert/strict');
const RUNNER_MODULE = oneOf('node:test vitest chai mocha bun:test @jest/globals @playwright/test @effect/vitest');
const DEFAULT_TEST_MODULE = oneOf('node:test ava tape @playwright/test');
const LIBRARY_NAME = oneOf('it xit fit test xtest describe xdescribe fdescribe suite context expect assert chai');
const ORDINARY_WORD = oneOf('fit context suite');
const GIVES_CONTEXT = /\b(?:it|test|step|beforeEach)(?:\.(?:only|concurrent|serial))?$/;
const MAX_ALIASES = 4;

export interface Import {
  from: string;
  /** As it is exported, or `*`. */
  name: string;
}

const importsByFile = new WeakMap<TestFile, Map<string, Import>>();

/** The chain's links, with the name that it starts from spelled as its library does: past imports and local aliases. */
export function libraryLinks({ root, links }: Chain, scope: Scope, depth = 0): Link[] {
  const [first] = links;
  if (!first || root || depth > MAX_ALIASES) return links;
  const linksNamed = (names: string[]) => names.map((name) => ({ name, node: first.node }));
  const imported = importsOf(scope.file).get(first.name);
  const names = imported && libraryNames(first.name, imported);
  if (names) return splice(linksNamed(names), links);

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

export function importsOf(file: TestFile): Map<string, Import> {
  let imports = importsByFile.get(file);
  if (!imports) {
    const clauses = [...file.source.folded.matchAll(IMPORT)];
    imports = new Map(clauses.flatMap(([, names = '', from = '']) => importsIn(names, from)));
    importsByFile.set(file, imports);
  }
  return imports;
}

function importsIn(clause: string, from: string): [string, Import][] {
  const [whole = '', named = ''] = clause.replace('}', '{').split('{');
  const members = named.split(',').map((member): [string, Import] => {
    const [name = '', local = name] = member.replace(' as ', ':').split(':');
    return [local.trim(), { from, name: name.trim() }];
  });
  const local = whole.replace(',', '').trim().split(' ').at(-1);
  return local ? [...members, [local, { from, name: whole.includes('*') ? '*' : 'default' }]] : members;
}

/** The names that an import stands for in a test library, if they are not the local one. */
function libraryNames(local: string, { from, name }: Import): string[] | undefined {
  const isWhole = name === 'default' || name === '*';
  if (ASSERT_MODULE.test(from)) return isWhole || name === 'strict' ? ['assert'] : ['assert', name];
  if (name === 'default' && DEFAULT_TEST_MODULE.test(from)) return ['test'];
  if (RUNNER_MODULE.test(from)) return isWhole ? [] : [name];
  // A project exports its own `test` and `expect`, but its `fit` is no focused test.
  if (from.startsWith('.') && ORDINARY_WORD.test(name)) return [`${from}/${name}`];
  return local !== name && LIBRARY_NAME.test(name) ? [name] : undefined;
}

/** Whether a name is a parameter of the function that is given to a test or a step: the runner's context. */
export function isContextParameter({ name, node }: Link): boolean {
  for (let at = node.parent; at; at = at.parent) {
    if (!at.type.includes('function')) continue;
    const parameters = at.field('parameters')?.children ?? at.fields('parameter');
    if (!parameters.some((each) => (each.field('pattern') ?? each).text === name)) continue;
    return GIVES_CONTEXT.test(at.parent?.parent?.field('function')?.text ?? '');
  }
  return false;
}
