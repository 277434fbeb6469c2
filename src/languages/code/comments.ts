import type { Comment, Suppression } from '../../core/facts/code.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import type { Source } from '../language.ts';
import type { Dialect } from './dialect.ts';
import { isComment, isProse, nodesAt } from './nodes.ts';

const DELIMITERS = /^[ \t]*(?:\/\/+|\/\*+|\*+(?!\/)|#+|"""|''')|(?:\*\/|"""|''')$/gm;
const NEXT_LINE = /^[ \t]*\n[ \t]*$/;

export function commentsOf(source: Source, dialect: Dialect): Comment[] {
  const comments: Comment[] = [];
  let previous: SyntaxNode | undefined;
  for (const { node: leaf } of nodesAt(source, dialect.commentOpener)) {
    const node = isComment(leaf) ? leaf : docstringAt(leaf);
    if (!node || node === previous) continue;
    const text = node.text.replace(DELIMITERS, '');
    const run = previous && NEXT_LINE.test(source.folded.slice(previous.end, node.start)) && comments.at(-1);
    if (run) run.text += `\n${text}`;
    else comments.push({ line: node.line, text });
    previous = node;
  }
  return comments;
}

function docstringAt({ type, parent }: SyntaxNode): SyntaxNode | undefined {
  return type === 'string_start' && parent?.parent?.type === 'expression_statement' ? parent : undefined;
}

export function suppressionsOf(source: Source, dialect: Dialect): Suppression[] {
  return nodesAt(source, dialect.suppression).flatMap(({ node, match }): Suppression | [] => {
    // In the middle of a comment a directive is only talked about, unless it follows another one.
    const lead = source.folded.slice(node.start, match.index);
    const counts = isComment(node) ? /^$|^#.*\s$/.test(lead) : !isProse(node);
    const text = match[0].replace(/^[\s/*#]+/, '').trim();
    return counts ? { of: match.groups?.types ? 'types' : 'lint', line: node.line, text } : [];
  });
}
