import type { NodeNames, SyntaxNode } from '../../core/syntax.ts';
import { endOfBrackets, type Lexicon, withoutProse } from '../code/brackets.ts';

export const LEXICON: Lexicon = {
  plain:
    /\/\/.*|\b[bc]?r(?<hashes>#*)"[\s\S]*?(?:"\k<hashes>|$)|"[^"\\]*(?:\\[\s\S][^"\\]*)*"?|'(?:\\.[^'\n]*|[^'\\\n])'/,
  nestsComments: true,
};

export const codeOf = (text: string) => withoutProse(text, LEXICON);

const TYPES = new Map([
  ['return_expression', 'return_statement'],
  ['break_expression', 'break_statement'],
  ['continue_expression', 'continue_statement'],
  ['if_expression', 'if_statement'],
]);

export const nodeNames: NodeNames = {
  typeOf: ({ type }) => TYPES.get(type),
  isWrapper: ({ type, text }) => type === 'expression_statement' && /^(?:return|if|break|continue)\b/.test(text),
};

/** Assertions, `matches!` with a pattern that could be an expression, and a test that a macro makes of a closure. */
const CALL_LIKE =
  /\b(?:\w*assert\w*|matches(?<=[(!&|]\s{0,40}matches)(?!!\([^;]{0,200}?(?:\.\.|@| if |ref )))!\(|^\w+!\((?=\s*\w+,\s*(?:move )?\|)/gm;

/** The grammar takes a macro's arguments for mere tokens, so those that are expressions are spelled as a call's. */
export function readAs(text: string): string {
  return text.replace(CALL_LIKE, (start) => start.replace('!', '_')).replace(/\bvec!\[(?![^\]\n]*\$)/g, '    [');
}

/** A macro whose arguments turned out to be no expressions is a macro again. */
export function respell(text: string, rejected: readonly SyntaxNode[]): string {
  const code = codeOf(text);
  let spelled = readAs(text);
  for (const { 0: start, index } of code.matchAll(/\w+![([]/g)) {
    const end = endOfBrackets(code, index + start.length - 1);
    if (!rejected.some((node) => node.start < end && node.end >= index)) continue;
    spelled = spelled.slice(0, index) + start + spelled.slice(index + start.length);
  }
  return spelled;
}
