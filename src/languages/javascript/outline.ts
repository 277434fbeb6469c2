import type { SyntaxNode } from '../../core/syntax.ts';
import type { Unit } from '../language.ts';

// A test under another name is merely never folded, which costs time and no accuracy.
const TEST =
  /^(?:[xf]?it|x?test|specify|t\.test)\b(?!\.(?:describe|before|after|use|extend|setTimeout))[\w.]*\(\s*['"`]/;
const TABLE_TEST = /^(?:it|test)(?:\.\w+)*\.(?:each|for)\b/;
const SUITE = /^(?:[xf]?describe|suite|context|test\.describe(?!\.configure))\b/;

export function outline(block: SyntaxNode): Unit[] {
  return block.children.flatMap((node) => {
    if (node.type === 'expression_statement') return statementUnit(node) ?? [];
    const declaration = node.type === 'export_statement' ? node.field('declaration') : node;
    return (declaration && declarationUnit(node, declaration)) ?? [];
  });
}

function statementUnit(node: SyntaxNode): Unit | undefined {
  const { text } = node;
  if (TEST.test(text) || TABLE_TEST.test(text)) return { node };
  const body = SUITE.test(text) && node.children[0]?.field('arguments')?.children.at(-1)?.field('body');
  return body ? { node, members: outline(body) } : undefined;
}

function declarationUnit(node: SyntaxNode, declaration: SyntaxNode): Unit | undefined {
  switch (declaration.type) {
    case 'function_declaration':
      return { node, name: declaration.field('name')?.text };
    case 'class_declaration':
    case 'abstract_class_declaration':
      return { node, name: declaration.field('name')?.text, members: methods(declaration) };
    case 'lexical_declaration': {
      const name = declaration.children.length === 1 ? declaration.children[0]?.field('name') : undefined;
      return name?.type === 'identifier' ? { node, name: name.text } : undefined;
    }
    default:
      return undefined;
  }
}

function methods(declaration: SyntaxNode): Unit[] {
  return (declaration.field('body')?.children ?? [])
    .filter((node, index, members) => node.type === 'method_definition' && members[index - 1]?.type !== 'decorator')
    .map((node) => ({ node, name: node.field('name')?.text }));
}
