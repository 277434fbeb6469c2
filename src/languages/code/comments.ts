import type { Comment } from '../../core/facts/code.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import { lineFinder } from '../../core/text.ts';
import type { Source } from '../language.ts';
import { isComment } from './nodes.ts';
import type { CodeTable } from './table.ts';

/** Strings of one line are matched too, and passed over: a glob in one would open a comment. */
export const SLASH_COMMENTS =
  /"[^"\n]*"|'[^'\n]*'|`[^`\n]*`|\\.|(\/\/.*(?:\n[ \t]*\/\/.*)*|(?<![^\s{(,;])\/\*[\s\S]*?(?:\*\/|$))/g;

const DELIMITERS = /^[ \t]*(?:\/\/+|\/\*+|\*+(?!\/)|#+|"""|''')|(?:\*\/|"""|''')$/gm;
const EXAMPLE_SIGNS = ['@example', '```', '<pre>', '>>> '];

export function commentsOf(source: Source, table: CodeTable): Comment[] {
  const lineAt = lineFinder(source.folded);
  const comments: Comment[] = [];
  for (const { 1: text, index } of source.folded.matchAll(table.comments)) {
    if (!text) continue;
    const read = () => {
      const node = source.tree().root.at(index);
      if (!isComment(node) && !opensDocstring(node)) return undefined;
      const hasExample = EXAMPLE_SIGNS.some((sign) => text.toLowerCase().includes(sign));
      return { line: lineAt(index), words: text.replace(DELIMITERS, ''), hasExample };
    };
    comments.push({ text, read });
  }
  return comments;
}

function opensDocstring({ type, parent }: SyntaxNode): boolean {
  return type === 'string_start' && parent?.parent?.type === 'expression_statement';
}

/** Goes by the text, since the tree lacks what was folded. What may be part of a long string stays. */
export function withoutComments({ text }: Source, table: CodeTable): string {
  return text.replace(table.comments, (found, comment: string | undefined, offset: number) => {
    if (!comment || text[offset - 1] === ':') return found;
    const startsLine = text.slice(text.lastIndexOf('\n', offset) + 1, offset).trim() === '';
    const isValue = comment.startsWith('"') && (!startsLine || /[(,=[]\s*$/.test(text.slice(0, offset).slice(-200)));
    return isValue ? found : comment.replace(/[^\n]+/g, '');
  });
}
