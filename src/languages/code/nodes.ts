import type { SyntaxNode } from '../../core/syntax.ts';
import type { Source } from '../language.ts';

/**
 * A global pattern, and lowercase texts of which every match holds one. Compiling a pattern costs more than all else
 * that an ordinary edit needs, so it is run only on a file with a cue in it.
 */
export interface Search {
  cues: readonly string[];
  pattern: RegExp;
}

const lowercased = new WeakMap<Source, string>();

/** The node under the start of each match. */
export function nodesAt(source: Source, { cues, pattern }: Search): { node: SyntaxNode; match: RegExpExecArray }[] {
  const text = lowercased.get(source) ?? source.folded.toLowerCase();
  lowercased.set(source, text);
  if (!cues.some((cue) => text.includes(cue))) return [];
  return [...source.folded.matchAll(pattern)].map((match) => ({ node: source.tree().root.at(match.index), match }));
}

/** Likewise, but not in strings and comments. */
export function codeAt(source: Source, search: Search): ReturnType<typeof nodesAt> {
  return nodesAt(source, search).filter(({ node }) => !isProse(node));
}

/** The statements of a block, or the node itself. */
export function statementsOf(node: SyntaxNode): readonly SyntaxNode[] {
  return node.type.endsWith('block') ? node.children : [node];
}

export function textsIn(block: SyntaxNode | undefined): string[] {
  return block?.children.map(({ text }) => text) ?? [];
}

export function closest(from: SyntaxNode | undefined, wanted: (node: SyntaxNode) => boolean): SyntaxNode | undefined {
  let node = from;
  while (node && !wanted(node)) node = node.parent;
  return node;
}

export function startsWithAny({ text }: SyntaxNode, starts: readonly string[]): boolean {
  return starts.some((start) => text.startsWith(start));
}

export function isComment(node: SyntaxNode): boolean {
  return node.type.endsWith('comment');
}

/** Whether a leaf is words for people rather than code. The quote that opens a string counts as code. */
export function isProse({ type }: SyntaxNode): boolean {
  return type !== 'string_start' && ['comment', 'string', 'jsx_text', 'regex'].some((part) => type.includes(part));
}

export function endLine(node: SyntaxNode): number {
  return node.line + node.text.trimEnd().split('\n').length - 1;
}

export function calleeOf(call: SyntaxNode, args: SyntaxNode): string {
  return call.text.slice(0, args.start - call.start);
}

/** Wider than a constant: `Money(5)` and `LocalDate.of(2024, 1, 1)` count. */
export function isWrittenOut(node: SyntaxNode): boolean {
  const { type, fieldName, children, parent } = node;
  const args = node.field('arguments');
  if (args) return /^(?:new |[A-Z]|\w+$)/.test(calleeOf(node, args)) && isWrittenOut(args);
  const isKey = parent?.type === 'keyed_element' && node === parent.children[0];
  if (isKey || fieldName === 'key' || fieldName === 'type' || fieldName === 'name') return true;
  if (type.endsWith('identifier') || type.endsWith('_statement')) return false;
  return children.every((child) => isWrittenOut(child));
}
