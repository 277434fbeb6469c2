import type { Comment, Suppression } from '../../core/facts/code.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import { lineFinder } from '../../core/text.ts';
import type { Source } from '../language.ts';
import type { Dialect } from './dialect.ts';
import { isComment, isProse, nodesAt } from './nodes.ts';

/** Strings of one line are matched too, and passed over: a glob in one would open a comment. */
export const SLASH_COMMENTS =
  /"[^"\n]*"|'[^'\n]*'|`[^`\n]*`|\\.|(\/\/.*(?:\n[ \t]*\/\/.*)*|(?<![^\s{(,;])\/\*[\s\S]*?(?:\*\/|$))/g;

const DELIMITERS = /^[ \t]*(?:\/\/+|\/\*+|\*+(?!\/)|#+|"""|''')|(?:\*\/|"""|''')$/gm;

export function commentsOf(source: Source, dialect: Dialect): Comment[] {
  const lineAt = lineFinder(source.folded);
  const comments: Comment[] = [];
  for (const { 1: text, index } of source.folded.matchAll(dialect.comments)) {
    if (!text) continue;
    const read = () => {
      const node = source.tree().root.at(index);
      return isComment(node) || opensDocstring(node)
        ? { line: lineAt(index), words: text.replace(DELIMITERS, '') }
        : undefined;
    };
    comments.push({ text, read });
  }
  return comments;
}

function opensDocstring({ type, parent }: SyntaxNode): boolean {
  return type === 'string_start' && parent?.parent?.type === 'expression_statement';
}

export function suppressionsOf(source: Source, dialect: Dialect): Suppression[] {
  return nodesAt(source, dialect.suppression).flatMap(({ node, match }): Suppression | [] => {
    // In the middle of a comment a directive is only talked about, except where `#` can chain them.
    const counts = isComment(node) ? node.start === match.index || node.text.startsWith('#') : !isProse(node);
    const text = match[0].replace(/^[\s/*#]+/, '').trim();
    return counts ? { of: match.groups?.types ? 'types' : 'lint', line: node.line, text } : [];
  });
}
