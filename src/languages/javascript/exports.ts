import { groupBy } from '../../core/collections.ts';
import type { Export } from '../../core/facts/modules.ts';
import { lazy } from '../../core/lazy.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import type { Extractors } from '../language.ts';
import { qualified, signature } from '../modules/signature.ts';
import { declared, isOverloaded, unquoted } from './signatures.ts';

/** Lists what a name stands for, under the name by which it is exported. */
type Resolve = (value: SyntaxNode | undefined, name: string, at: SyntaxNode) => Export[];

const COMMON_JS = /^(?:module\.exports|exports)(?:\.([\w$]+))?$/;

export const exportFacts: Extractors = { exports: (source) => exportsOf(source.tree().root) };

/** What a module, or the namespace `owner` in one, exports. */
function exportsOf(block: SyntaxNode, owner?: string): Export[] {
  const declarations = block.children.map(inner);
  const statements = block.children.filter((node, index) => !isOverloaded(inner(node), declarations[index - 1]));
  const locals = lazy(() => groupBy(statements.flatMap(bindingsIn), ({ name }) => name));

  const describe = (node: SyntaxNode, name: string): Export[] => {
    const body = node.type === 'internal_module' && node.field('body');
    if (!body) return declared(node, name, owner);
    return [
      { name, owner, line: node.line, signature: signature(['namespace ', name]) },
      ...exportsOf(body, qualified(owner, name)),
    ];
  };

  const resolve: Resolve = (value, name, at) => {
    if (value && !value.type.endsWith('identifier')) return describe(value, name);
    const found = (value && locals().get(value.text))?.flatMap(({ node }) => describe(node, name));
    return found ?? [{ name, owner, line: at.line }];
  };

  return statements.flatMap((statement) => {
    if (statement.type === 'export_statement') return exported(statement, resolve);
    const assignment = statement.type === 'expression_statement' ? statement.children[0] : undefined;
    return assignment?.type === 'assignment_expression' ? assigned(assignment, resolve) : [];
  });
}

function exported(statement: SyntaxNode, resolve: Resolve): Export[] {
  const has = (type: string) => statement.parts.find((part) => part.type === type);
  const source = statement.field('source');
  if (has('default') || has('=')) return resolve(statement.children.at(-1), 'default', statement);
  if (statement.field('declaration')) {
    return bindingsIn(statement).flatMap(({ name, node }) => resolve(node, name, node));
  }
  if (has('*') && source) return resolve(undefined, `* from ${unquoted(source)}`, statement);
  const namespace = has('namespace_export')?.children[0];
  if (namespace) return resolve(undefined, unquoted(namespace), statement);
  return (has('export_clause')?.children ?? []).flatMap((specifier) => {
    const local = specifier.field('name');
    return resolve(source ? undefined : local, unquoted(specifier.field('alias') ?? local ?? specifier), specifier);
  });
}

function assigned(assignment: SyntaxNode, resolve: Resolve): Export[] {
  const target = COMMON_JS.exec(assignment.field('left')?.text ?? '');
  const value = assignment.field('right');
  if (!target || !value) return [];
  if (target[1] || value.type !== 'object') return resolve(value, target[1] ?? 'default', assignment);
  return value.children.flatMap((entry) => {
    if (entry.type === 'spread_element') return resolve(undefined, `* from ${entry.text.slice(3)}`, entry);
    const key = entry.field('key') ?? entry.field('name') ?? entry;
    return resolve(entry.type === 'pair' ? entry.field('value') : entry, unquoted(key), entry);
  });
}

/** The declaration in a statement, without `export` or `declare`. */
function inner(statement: SyntaxNode): SyntaxNode {
  const isWrapper = ['export_statement', 'ambient_declaration', 'expression_statement'].includes(statement.type);
  const wrapped = isWrapper && (statement.field('declaration') ?? statement.children[0]);
  return wrapped ? inner(wrapped) : statement;
}

function bindingsIn(statement: SyntaxNode): { name: string; node: SyntaxNode }[] {
  const declaration = inner(statement);
  const isList = declaration.type === 'lexical_declaration' || declaration.type === 'variable_declaration';
  return (isList ? declaration.children : [declaration]).flatMap((node) => {
    const name = node.field('name');
    if (!name?.type.endsWith('_pattern')) return name ? { name: name.text, node } : [];
    const bound = name.find('identifier', 'shorthand_property_identifier_pattern');
    return bound
      .filter(({ fieldName }) => fieldName !== 'right')
      .map((part) => ({ name: part.text, node: part.parent ?? part }));
  });
}
