import { groupBy } from '../../core/collections.ts';
import type { SyntaxFault } from '../../core/facts/code.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import {
  duplicates,
  faultAt,
  LATE_IMPORT,
  lateImports,
  quote,
  rejections,
  ruleFaults,
  type SyntaxRule,
} from '../code/faults.ts';
import { isProse } from '../code/nodes.ts';
import type { Source } from '../language.ts';

/** Valid Java that the grammar rejects. */
const gaps = () => [
  // String @Nullable ... names
  /@[\w.]+(?:\([^()]*\))?\s*\.\.\.\s*\w+\s*[,)]/g,
  // case final A a; case A _, B _
  /\bcase\s+(?:final\b|@|[^\n]*\b_\b)/g,
  // instanceof Outer.Point(int x)
  /\b(?:instanceof|case)\s+(?:[\w.<>?]+\([^()\n]*)?\b\w+\.[A-Z][\w.]*(?:<[^()\n]*>)?\(/g,
  /^import\s+module\s+\w/gm,
  // A statement before super(…)
  /\b(?=(?:super|this)\s*\()(?<=(?:[;}]|\*\/|[;}]\s*(?:\/\/[^\n]*\n\s*){1,20}?)\s*)/g,
  // An escape in a name
  /^[^"'*\n]*\\u/gm,
];

const RULES: readonly SyntaxRule[] = [
  {
    cues: ['\\'],
    pattern: /\\[^btnfrsu0-7"'\\\n]/g,
    problem: ({ type, text }) => type === 'escape_sequence' && text !== '\\\\' && `illegal escape ${text}`,
  },
  {
    cues: ["'"],
    pattern: /'[^'\\\n]{2}/g,
    problem: (node) =>
      node.type === 'character_literal' && /^'[^\\]{2}.*'$/.test(node.text) && `${quote(node)} needs double quotes`,
  },
  {
    cues: ['"'],
    pattern: /"(?=[^"\n]*\n)(?<=\n[^"\n]*(?:"[^"\n]*"[^"\n]*)*")/g,
    problem: ({ parent }) =>
      parent?.type === 'string_literal' &&
      !parent.text.startsWith('"""') &&
      parent.text.includes('\n') &&
      'unclosed string',
  },
  {
    cues: ['else', 'catch', 'finally', ' import ', '\timport '],
    pattern: /\b(?:else|catch|finally|import)\b(?<!\nimport)/g,
    problem(node) {
      if (isProse(node)) return false;
      const { type, text, parent } = node;
      if (text === 'import') return parent?.parent?.type !== 'program' && LATE_IMPORT;
      return type.endsWith('identifier') && `\`${text}\` has no \`${text === 'else' ? 'if' : 'try'}\``;
    },
  },
  {
    cues: [' + ', ' - ', ' == '],
    pattern: /;(?<=\n[ \t]+[\w.]+ (?:[-+]|==) [\w.]+;)/g,
    problem: ({ parent }) =>
      parent?.type === 'expression_statement' &&
      parent.parent?.type === 'block' &&
      parent.children[0]?.type === 'binary_expression' &&
      'not a statement',
  },
];

export function faults(source: Source): SyntaxFault[] {
  const rejected = rejections(source, gaps);
  if (rejected.length > 0) return rejected;
  const { children } = source.tree().root;
  return [
    ...ruleFaults(source, RULES),
    ...lateImports(children),
    ...loose(children),
    ...children.flatMap(memberFaults),
  ];
}

function loose(topLevel: readonly SyntaxNode[]): SyntaxFault[] {
  // A compact source file has methods and fields without a class, and no package.
  const isPackaged = topLevel[0]?.type === 'package_declaration';
  const isLoose = ({ type }: SyntaxNode) =>
    type === 'method_declaration' || type === 'local_variable_declaration'
      ? isPackaged
      : !type.endsWith('_declaration');
  return topLevel
    .filter(isLoose)
    .map((node) => faultAt(node, `${quote(node)} is outside any class: check the braces above`));
}

function memberFaults(declaration: SyntaxNode): SyntaxFault[] {
  const isType = ['class_declaration', 'record_declaration', 'interface_declaration'].includes(declaration.type);
  const members = isType && declaration.field('body')?.children;
  if (!members) return [];
  const nameOf = (node: SyntaxNode) => node.field('name')?.text;
  const untyped = members.filter(
    (node) => node.type === 'constructor_declaration' && nameOf(node) !== nameOf(declaration),
  );
  const methods = members.filter(({ type }) => type === 'method_declaration');
  const overloads = [...groupBy(methods, nameOf).values()].filter((group) => group.length > 1);
  return [
    ...untyped.map((node) => faultAt(node, `\`${nameOf(node)}\` needs a return type, or the name of its class`)),
    ...duplicates(overloads.flat(), signatureOf),
    ...members.flatMap(memberFaults),
  ];
}

function signatureOf(method: SyntaxNode): string | undefined {
  // Equal type variables can have different bounds.
  if (method.field('type_parameters')) return undefined;
  const types = method.field('parameters')?.children.map(({ text }) => text.replace(/\s+[\w$]+(?=[[\]]*$)/, ''));
  return `${method.field('name')?.text}(${types?.join(', ')})`;
}
