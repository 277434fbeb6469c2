import type { Chain, Link } from '../../reader/dialect.ts';
import type { Scope, TestFile } from '../../reader/scope.ts';

const IMPORT = /\b(?:import|const|let|var)\s+([^;='"`()]{1,600})(?:\bfrom\s*|=\s*require\(\s*)['"]([^'"\n]+)['"]/g;
const ASSERT_MODULE = /^(?:node:)?assert(?:\/strict)?$/;
const RUNNER_MODULE = /^(?:node:test|vitest|chai|mocha|bun:test|@jest\/globals|@playwright\/test|@effect\/vitest)$/;
const DEFAULT_TEST_MODULE = /^(?:node:test|ava|tape|@playwright\/test)$/;
const LIBRARY_NAME = /^(?:[xf]?(?:it|test|describe)|suite|context|expect|assert|chai)$/;
const MAX_ALIASES = 4;

const importsByFile = new WeakMap<TestFile, Map<string, string[]>>();

/** The chain's links, with the name that it starts from spelled as its library does: past imports and local aliases. */
export function libraryLinks({ root, links }: Chain, scope: Scope, depth = 0): Link[] {
  const [first, ...rest] = links;
  if (!first || root || depth > MAX_ALIASES) return links;
  const imported = importsOf(scope.file).get(first.name);
  if (imported)
    return [
      ...splice(
        imported.map((name) => ({ name, node: first.node })),
        first,
      ),
      ...rest,
    ];

  const alias = scope.lookUp(first.name).at(-1);
  const shape = alias && (scope.file.shapeOf(alias.node) ?? nameChain(alias.node));
  if (!alias || shape?.is !== 'chain' || alias.node.start === first.node.start) return links;
  const picked = alias.part.split('.').slice(1);
  const target = [
    ...libraryLinks(shape, alias.scope, depth + 1),
    ...picked.map((name) => ({ name, node: first.node })),
  ];
  return LIBRARY_NAME.test(target[0]?.name ?? '') ? [...splice(target, first), ...rest] : links;
}

export function nameChain(node: Link['node']): Chain | undefined {
  return node.type === 'identifier' ? { is: 'chain', links: [{ name: node.text, node }] } : undefined;
}

/** Puts `target` in the place of a name, and keeps the call that was made of that name. */
function splice(target: Link[], replaced: Link): Link[] {
  const last = target.at(-1);
  if (!last || !replaced.args) return target;
  return last.args
    ? [...target, { ...replaced, name: '' }]
    : [...target.slice(0, -1), { ...replaced, name: last.name }];
}

function importsOf(file: TestFile): Map<string, string[]> {
  let imports = importsByFile.get(file);
  if (!imports) {
    imports = new Map(
      [...file.source.folded.matchAll(IMPORT)].flatMap(([, names = '', from = '']) => read(names, from)),
    );
    importsByFile.set(file, imports);
  }
  return imports;
}

/** Each local name of an import, with the names that it stands for. */
function read(clause: string, from: string): [string, string[]][] {
  const prefix = ASSERT_MODULE.test(from) ? ['assert'] : [];
  const [whole = '', named = ''] = clause.split(/[{}]/);
  const members = named.split(',').flatMap((member): [string, string[]][] => {
    const [name = '', local = name] = member.trim().split(/\s+as\s+|\s*:\s*/);
    if (prefix.length > 0) return [[local, name === 'strict' || name === 'default' ? prefix : [...prefix, name]]];
    return local !== name && (RUNNER_MODULE.test(from) || LIBRARY_NAME.test(name)) ? [[local, [name]]] : [];
  });
  const local = /([\w$]+)\W*$/.exec(whole)?.[1];
  if (!local) return members;
  if (prefix.length > 0) return [...members, [local, prefix]];
  if (DEFAULT_TEST_MODULE.test(from) && !whole.includes('*')) return [...members, [local, ['test']]];
  return RUNNER_MODULE.test(from) ? [...members, [local, []]] : members;
}
