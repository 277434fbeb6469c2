import type { SyntaxFault } from '../../core/facts/code.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import { clip, lineFinder } from '../../core/text.ts';
import type { Source } from '../language.ts';
import { endLine, nodesAt, type Search } from './nodes.ts';

/** Something that the grammar accepts and the language does not. */
export interface SyntaxRule extends Search {
  problem(node: SyntaxNode): string | false | undefined;
}

export const LATE_IMPORT = 'an import belongs at the top of the file';

export function faultAt({ line }: SyntaxNode, message: string): SyntaxFault {
  return { line, message, basis: 'parser' };
}

export function quote({ text }: SyntaxNode): string {
  return `\`${clip(text.trim().split('\n', 1)[0] ?? '', 36)}\``;
}

/**
 * What the grammar rejected. Recovery from one error can cause others, so if valid code that the grammar is known to
 * reject (`gaps`) stands in or beside any of them, none can be trusted.
 */
export function rejections(source: Source, gaps: () => RegExp[]): SyntaxFault[] {
  const rejected = source.tree().rejected();
  if (rejected.length === 0) return [];
  const lineAt = lineFinder(source.folded);
  const gapLines = gaps().flatMap((gap) => [...source.folded.matchAll(gap)].map(({ index }) => lineAt(index)));
  const ranges = rejected.map((node) => [node.line - 2, endLine(node) + 1] as const);
  const lines = source.folded.split('\n');
  const suspects = gapLines
    .filter((line) => ranges.some(([from, to]) => line >= from && line <= to))
    .map((line) => lines[line - 1] ?? '');
  const lastLine = lineAt(source.folded.length - 1);
  return rejected.map((outer) => {
    const node = outer.find('ERROR')[0] ?? outer;
    const missing = /^\w/.test(node.type) ? node.type : `\`${node.type}\``;
    const message = node.text ? `does not parse from ${quote(node)}` : `missing ${missing}`;
    return { line: Math.min(node.line, lastLine), message, basis: 'parser', suspects };
  });
}

export function ruleFaults(source: Source, rules: readonly SyntaxRule[]): SyntaxFault[] {
  return rules.flatMap((rule) =>
    nodesAt(source, rule).flatMap(({ node }) => {
      const message = rule.problem(node);
      return message ? faultAt(node, message) : [];
    }),
  );
}

export function lateImports(topLevel: readonly SyntaxNode[]): SyntaxFault[] {
  const isImport = ({ type }: SyntaxNode) => type === 'import_declaration';
  const first = topLevel.findIndex((node) => !isImport(node) && !node.type.startsWith('package'));
  return topLevel
    .filter((node, index) => first >= 0 && index > first && isImport(node))
    .map((node) => faultAt(node, LATE_IMPORT));
}

/** The declarations that repeat an earlier one. Those without a key may repeat. */
export function duplicates(
  nodes: readonly SyntaxNode[],
  keyOf: (node: SyntaxNode) => string | undefined,
): SyntaxFault[] {
  const seen = new Map<string, SyntaxNode>();
  return nodes.flatMap((node) => {
    const key = keyOf(node);
    if (!key) return [];
    const first = seen.get(key);
    seen.set(key, first ?? node);
    return first ? faultAt(node, `\`${key}\` is already declared (see line ${first.line})`) : [];
  });
}
