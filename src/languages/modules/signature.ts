import type { Signature } from '../../core/facts/modules.ts';
import type { SyntaxNode } from '../../core/syntax.ts';

/** A piece of a signature: a node, a word of one's own, or nothing. */
export type Piece = SyntaxNode | string | undefined | false;

/** `shown` is what the reader sees; `compared` is what decides whether two signatures are the same. */
export function signature(shown: readonly Piece[], compared: readonly Piece[] = shown): Signature {
  const text = shown.map((piece) => (typeof piece === 'object' ? piece.text : piece || '')).join('');
  return { text, key: compared.flatMap(tokens).join(' ') };
}

/** Leaves out what a formatter may add, drop or swap: comments, separators, quotes and a leading `|`. */
function tokens(piece: Piece): string[] {
  if (!piece) return [];
  if (typeof piece === 'string') return piece.trim() ? [piece.trim()] : [];
  const { type, parts, text } = piece;
  if (type.endsWith('comment') || type === ',' || type === ';') return [];
  if (type === 'string') return [`"${text.slice(1, -1)}"`];
  if (type === 'parenthesized_type' && !changesMeaning(piece)) return piece.children.flatMap(tokens);
  if (parts.length === 0) return [text];
  return (parts[0]?.type === '|' ? parts.slice(1) : parts).flatMap(tokens);
}

/** As in `(A | B)[]`. Formatters add and drop other parentheses at will. */
function changesMeaning({ parent, children }: SyntaxNode): boolean {
  const bindsTighter = ['array_type', 'lookup_type', 'intersection_type', 'index_type_query'].includes(
    parent?.type ?? '',
  );
  return bindsTighter && ['union_type', 'function_type'].includes(children[0]?.type ?? '');
}

export function qualified(owner: string | undefined, name: string): string {
  return owner ? `${owner}.${name}` : name;
}
