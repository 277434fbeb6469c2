import type { SyntaxNode } from '../../core/syntax.ts';
import type { Source } from '../language.ts';

/** The node under the start of each match of a global pattern. Without a match, nothing is parsed. */
export function nodesAt(source: Source, pattern: RegExp): { node: SyntaxNode; match: RegExpExecArray }[] {
  return [...source.folded.matchAll(pattern)].map((match) => ({ node: source.tree().root.at(match.index), match }));
}

export function closest(from: SyntaxNode | undefined, wanted: (node: SyntaxNode) => boolean): SyntaxNode | undefined {
  let node = from;
  while (node && !wanted(node)) node = node.parent;
  return node;
}

export function isComment(node: SyntaxNode): boolean {
  return node.type.endsWith('comment');
}

/** Whether a leaf is words for people rather than code. */
export function isProse(node: SyntaxNode): boolean {
  return /comment|string|jsx_text|regex/.test(node.type);
}

export function endLine(node: SyntaxNode): number {
  return node.line + node.text.trimEnd().split('\n').length - 1;
}
