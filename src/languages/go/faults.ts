import type { SyntaxFault } from '../../core/facts/code.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import { duplicates, faultAt, type Probe, probed, quote, rejections } from '../code/faults.ts';
import type { Source } from '../language.ts';

/** Valid Go that the grammar rejects: `new` of a value, generic aliases and generic methods. */
const GAPS = /\b(?:new|make)\(|\w\[[^\n]*\]\s*=\s|^func \([^()]*\) \w+\[/m;

const LIST = /^(?:literal_value|argument_list|parameter_list)$/;

const PROBES: readonly Probe[] = [
  [
    /[})](?<=[^\s,({]\n[ \t]*[})])/g,
    (node) => LIST.test(node.parent?.type ?? '') && lacksComma(node) && 'missing `,` at the end of the line above',
  ],
  [/\belse\b/g, ({ type }) => type === 'identifier' && '`else` must follow the `}` of an `if` on the same line'],
  [/\bimport\b/g, ({ type }) => type === 'identifier' && 'an import belongs at the top of the file'],
];

export function faults(source: Source): SyntaxFault[] {
  const rejected = rejections(source, GAPS);
  if (rejected.length > 0) return rejected;
  const { children } = source.tree().root;
  return [...children.flatMap(misplaced), ...duplicates(children, functionName), ...probed(source, PROBES)];
}

function lacksComma(closer: SyntaxNode): boolean {
  const list = closer.parent;
  const last = list?.children.at(-1);
  return !!list && !!last && /^\s*\n\s*$/.test(list.text.slice(last.end - list.start, closer.start - list.start));
}

function misplaced(node: SyntaxNode, index: number, topLevel: readonly SyntaxNode[]): SyntaxFault | [] {
  if (index === 0) return node.type === 'package_clause' ? [] : faultAt(node, 'the file must start with `package`');
  if (node.type === 'import_declaration') {
    const isLate = /^(?!import|package)/.test(topLevel[index - 1]?.type ?? '');
    return isLate ? faultAt(node, 'an import belongs at the top of the file') : [];
  }
  if (/^(?:function|method|type|var|const)_declaration$/.test(node.type)) return [];
  return faultAt(node, `${quote(node)} is outside any function: check the braces above it`);
}

function functionName(node: SyntaxNode): string | undefined {
  const name = /^(?:function|method)_declaration$/.test(node.type) ? node.field('name')?.text : undefined;
  if (!name || name === '_' || name === 'init') return undefined;
  const receiver = node.field('receiver')?.children[0]?.field('type')?.text;
  return receiver ? `${receiver.replace('*', '')}.${name}` : name;
}
