import type { SyntaxFault } from '../../core/facts/code.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import { clip, oneLine } from '../../core/text.ts';
import type { Source } from '../language.ts';
import { endLine, nodesAt } from './nodes.ts';

/** Something that the grammar accepts and the language does not: where to look, and what is wrong with that node. */
export type Probe = [where: RegExp, problem: (node: SyntaxNode) => string | false];

export function faultAt({ line }: SyntaxNode, message: string): SyntaxFault {
  return { line, message, basis: 'parser' };
}

export function quote({ text }: SyntaxNode): string {
  return `\`${clip(oneLine(text.split('\n', 1)[0] ?? ''), 40)}\``;
}

/**
 * What the grammar rejected. Recovery from one error can cause others, so if valid code that the grammar is known to
 * reject (`gaps`) stands in or beside any of them, none can be trusted.
 */
export function rejections(source: Source, gaps: RegExp): SyntaxFault[] {
  const rejected = source.tree().rejected();
  if (rejected.length === 0) return [];
  const lines = source.folded.split('\n');
  const lastLine = source.text.trimEnd().split('\n').length;
  const isGap = (node: SyntaxNode) => gaps.test(lines.slice(Math.max(0, node.line - 2), endLine(node) + 1).join('\n'));
  const basis = rejected.some(isGap) ? 'gap' : 'parser';
  return rejected.map((outer) => {
    const node = outer.find('ERROR')[0] ?? outer;
    const line = Math.min(node.line, lastLine);
    if (node.text) return { line, message: `does not parse from ${quote(node)}`, basis };
    return { line, message: `missing ${/^\w/.test(node.type) ? node.type : `\`${node.type}\``}`, basis };
  });
}

export function probed(source: Source, probes: readonly Probe[]): SyntaxFault[] {
  return probes.flatMap(([where, problem]) =>
    nodesAt(source, where).flatMap(({ node }) => {
      const message = problem(node);
      return message ? faultAt(node, message) : [];
    }),
  );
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
