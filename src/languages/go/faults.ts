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
import type { Source } from '../language.ts';

/** Valid Go that the grammar rejects. */
const gaps = () => [
  // new(3), and a function of one's own that is named new or make
  /\b(?:new|make)\((?![A-Za-z_][\w.]*[,)]|[*[<]|(?:map|chan)\b)/g,
  // type Set[T comparable] = map[T]bool
  /^[ \t]*(?:type )?\w+\[\w+(?:, \w+)* [A-Za-z~*[][^\n]*\] = /gm,
  // A method with type parameters
  /^func \([^()]*\) \w+\[/gm,
];

const LISTS = ['literal_value', 'argument_list', 'parameter_list'];

const RULES: readonly SyntaxRule[] = [
  {
    // A closing bracket on a line of its own, under a line that is no statement's or list's end.
    cues: [''],
    pattern: /[})](?<=[^\s,({]\n[ \t]*.)/g,
    problem: (node) => lacksComma(node) && 'missing `,` at the end of the line above',
  },
  {
    cues: ['\telse', '\timport'],
    pattern: /(?<=\t)(?:else|import)\b/g,
    problem: ({ type, text }) =>
      type === 'identifier' && (text === 'else' ? '`else` must follow `}` on its line' : LATE_IMPORT),
  },
  {
    cues: ["'\n'"],
    pattern: /'\n'/g,
    problem: ({ type, text }) => type === 'rune_literal' && text === "'\n'" && "a line break in a rune: write '\\n'",
  },
];

export function faults(source: Source): SyntaxFault[] {
  const rejected = rejections(source, gaps);
  if (rejected.length > 0) return rejected;
  const { children } = source.tree().root;
  return [
    ...children.flatMap(misplaced),
    ...lateImports(children),
    ...duplicates(children, functionName),
    ...ruleFaults(source, RULES),
  ];
}

function lacksComma({ parent: list }: SyntaxNode): boolean {
  const last = list && LISTS.includes(list.type) && list.children.at(-1);
  return !!last && list.text.slice(last.end - list.start, -1).trim() === '';
}

function misplaced(node: SyntaxNode, index: number): SyntaxFault | [] {
  if (index === 0) return node.type === 'package_clause' ? [] : faultAt(node, 'the file must start with `package`');
  if (node.type.endsWith('_declaration') && node.type !== 'short_var_declaration') return [];
  return faultAt(node, `${quote(node)} is outside any function: check the braces above`);
}

function functionName(node: SyntaxNode): string | undefined {
  const name = node.field('parameters') && node.field('name')?.text;
  if (!name || name === '_' || name === 'init') return undefined;
  const receiver = node.field('receiver')?.children[0]?.field('type')?.text;
  return receiver ? `${receiver.replace('*', '')}.${name}` : name;
}
