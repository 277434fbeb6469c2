import { groupBy } from '../../core/collections.ts';
import type { SyntaxFault } from '../../core/facts/code.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import { duplicates, faultAt, type Probe, probed, quote, rejections } from '../code/faults.ts';
import type { Source } from '../language.ts';

/**
 * Valid Java that the grammar rejects: annotated varargs, several or final patterns in a case, qualified record
 * patterns, module imports, code before `super()`, and Unicode escapes outside strings.
 */
const GAPS =
  /@[\w.]+(?:\([^()]*\))?\s*\.\.\.|\bcase\s+(?:final\b|@|[^\n]*\b_\b)|\b(?:instanceof|case)\s[^\n]*?\b[A-Z]\w*(?:\.[A-Z]\w*)+(?:<[^()\n]*>)?\s*\(|^import\s+module\s+\w|[;}]\s*(?:\/\/.*\s*)*(?:super|this)\s*\(|^\s*(?:super|this)\s*\(|^[^"\n]*\\u/m;

const NOT_A_STATEMENT = /^(?:binary_expression|ternary_expression|field_access|identifier)$/;

const PROBES: readonly Probe[] = [
  [
    /\\[^btnfrsu0-7"'\\\n]/g,
    ({ type, text }) => type === 'escape_sequence' && text !== '\\\\' && `illegal escape ${text}`,
  ],
  [
    /'[^'\\\n]{2}/g,
    (node) =>
      node.type === 'character_literal' && /^'[^\\]{2}.*'$/.test(node.text) && `${quote(node)} needs double quotes`,
  ],
  [
    /"(?=[^"\n]*$)/gm,
    ({ parent }) => parent?.type === 'string_literal' && /^"(?!"")[^\n]*\n/.test(parent.text) && 'unclosed string',
  ],
  [
    /\b(?:else|catch|finally)\b/g,
    ({ type, text }) => type.endsWith('identifier') && `\`${text}\` has no \`${text === 'else' ? 'if' : 'try'}\``,
  ],
  [
    /\bimport (?<=[ \t]import )/g,
    ({ type, parent }) =>
      (type === 'type_identifier' || (type === 'import' && parent?.parent?.type !== 'program')) &&
      'an import belongs at the top of the file',
  ],
  [
    /;(?<=^[ \t]+[a-z][\w.]*(?: [-+*/<>=]=? [\w.]+)?;)/gm,
    ({ parent }) => isIdleExpression(parent) && 'not a statement',
  ],
];

export function faults(source: Source): SyntaxFault[] {
  const rejected = rejections(source, GAPS);
  if (rejected.length > 0) return rejected;
  const { children } = source.tree().root;
  return [...probed(source, PROBES), ...misplaced(children), ...children.flatMap(memberFaults)];
}

function isIdleExpression(statement: SyntaxNode | undefined): boolean {
  const isStatement = statement?.type === 'expression_statement' && statement.parent?.type === 'block';
  return isStatement && NOT_A_STATEMENT.test(statement.children[0]?.type ?? '');
}

function misplaced(topLevel: readonly SyntaxNode[]): SyntaxFault[] {
  // A compact source file has methods and fields without a class, and no package.
  const isPackaged = topLevel[0]?.type === 'package_declaration';
  return topLevel.flatMap((node, index) => {
    const { type } = node;
    if (type === 'import_declaration') {
      const isLate = /^(?!import|package)/.test(topLevel[index - 1]?.type ?? 'package');
      return isLate ? faultAt(node, 'an import belongs at the top of the file') : [];
    }
    const isLoose = /^(?:method|local_variable)_declaration$/.test(type) ? isPackaged : !type.endsWith('_declaration');
    return isLoose ? faultAt(node, `${quote(node)} is outside any class: check the braces above it`) : [];
  });
}

function memberFaults(declaration: SyntaxNode): SyntaxFault[] {
  const members = /^(?:class|record|interface)_/.test(declaration.type)
    ? declaration.field('body')?.children
    : undefined;
  if (!members) return [];
  const nameOf = (node: SyntaxNode) => node.field('name')?.text;
  const untyped = members.filter(
    (node) => node.type === 'constructor_declaration' && nameOf(node) !== nameOf(declaration),
  );
  const methods = members.filter(({ type }) => type === 'method_declaration');
  return [
    ...untyped.map((node) => faultAt(node, `\`${nameOf(node)}\` needs a return type, or the name of its class`)),
    ...[...groupBy(methods, nameOf).values()].flatMap((group) =>
      group.length > 1 ? duplicates(group, signatureOf) : [],
    ),
    ...members.flatMap(memberFaults),
  ];
}

function signatureOf(method: SyntaxNode): string | undefined {
  // Equal type variables can have different bounds.
  if (method.field('type_parameters')) return undefined;
  const types = method.field('parameters')?.children.map(({ text }) => text.replace(/\s+[\w$]+$/, ''));
  return `${method.field('name')?.text}(${types?.join(', ')})`;
}
