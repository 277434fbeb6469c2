import { Undecidable } from '../../core/errors.ts';
import type { NodeNames } from '../../core/syntax.ts';
import { type Lexicon, withoutProse } from '../code/brackets.ts';

export const RAW_STRING = /\$*(?<quotes>"{3,})[\s\S]*?(?:\k<quotes>|$)/;
const PLAIN = /\/\/.*|(?<=(?:^|\n)[ \t]*)#.*|@"(?:[^"]|"")*"?|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)+'/;

const LEXICON: Lexicon = {
  plain: new RegExp(`${RAW_STRING.source}|${PLAIN.source}`),
  templates: [
    { opening: /\$@"|@\$"/, text: /(?:[^"{]|""|\{\{)*/, closing: /"/ },
    { opening: /\$"/, text: /(?:[^"{\\\n]|\\.|\{\{)*/, closing: /"/ },
  ],
};

export const nodeNames: NodeNames = {
  typeOf: ({ type }) => (type === 'throw_expression' ? 'throw_statement' : undefined),
  isWrapper: ({ type, text }) => type === 'arrow_expression_clause' || (type === 'argument' && !/^\w+ ?:/.test(text)),
};

const blank = (text: string) => text.replace(/[^\n]/g, ' ');
const MAX_NESTING = 50;
const CONDITIONAL = /^[ \t]*#[ \t]*(if|elif|else|endif)\b[ \t]*(.*)/;

/** For each line, the conditions of the `#if` branches around it. One that follows another starts with `else`. */
export function conditionsByLine(text: string): (readonly string[])[] {
  let open: readonly string[] = [];
  return text.split('\n').map((line) => {
    const [, directive, written = ''] = CONDITIONAL.exec(line) ?? [];
    const condition = written.replace(/\/\/.*|\s/g, '');
    if (directive === 'if') open = [...open, condition];
    else if (directive === 'endif') open = open.slice(0, -1);
    else if (directive) open = [...open.slice(0, -1), `else ${open.at(-1)} ${condition}`];
    if (open.length > MAX_NESTING) throw new Undecidable(`more than ${MAX_NESTING} levels of #if`);
    return open;
  });
}

function withoutBranches(text: string, isLeftOut: (condition: string) => boolean): string {
  if (!text.includes('#')) return text;
  const conditions = conditionsByLine(text);
  return text
    .split('\n')
    .map((line, index) => (CONDITIONAL.test(line) || conditions[index]?.some(isLeftOut) ? blank(line) : line))
    .join('\n');
}

const withFirstBranches = (text: string) => withoutBranches(text, (condition) => condition.startsWith('else '));

/** The grammar is older than `[]` as a value, and than a type without a body. */
function withOlderSyntax(text: string): string {
  return text
    .replace(/(?<=[=(,:?] ?|=> |return |\n[ \t]+)(?<![\w>]\?)\[\]/g, '__')
    .replace(/^([ \t]*(?:[a-z]+ )*(?:class|struct|interface) [^{;\n]+);[ \n]/gm, '$1{}');
}

/** The grammar allows `#if` in few places, so the code of all its branches is read as one. */
export function readAs(text: string): string {
  return withOlderSyntax(withoutBranches(text, (condition) => condition === 'false'));
}

/** For branches that are versions of one line. */
export const respell = (text: string) => withOlderSyntax(withFirstBranches(text));

/** Each branch of an `#if` may open the same bracket. */
export const codeOf = (text: string) => withoutProse(withFirstBranches(text), LEXICON);
