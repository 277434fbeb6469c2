import type { Comment } from '../../core/facts/code.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import type { Source } from '../language.ts';
import type { Dialect } from './dialect.ts';
import { isComment, nodesAt } from './nodes.ts';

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
