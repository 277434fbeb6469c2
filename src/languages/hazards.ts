import type { Grammar } from '../core/syntax.ts';

const MAX_NESTING = 500;
const MAX_CHAIN = 2000;
const TOO_DEEP = `more than ${MAX_NESTING} levels of nesting`;

const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.){0,500}"|'(?:[^'\\\n]|\\.){0,500}'|(?<!:)\/\/.*/g;
const BRACKETS = /[([{]|[)\]}]/g;
/** Type arguments and JSX elements. A comparison looks the same, but none lasts past its statement. */
const ANGLES: Partial<Record<Grammar, RegExp>> = {
  java: /<|[>;]/g,
  typescript: /<|[>;]/g,
  tsx: /<(?=[\w>])|<\/|\/>|;/g,
};

/** Why a native parser could crash or stall on this text. Neither can be caught once it happens. */
export function hazardIn(text: string, grammar: Grammar | undefined): string | undefined {
  if (text.length <= MAX_NESTING) return undefined;
  const code = text.replace(STRING_OR_COMMENT, '0');
  const angles = grammar && ANGLES[grammar];
  if (nestsTooDeeply(code, BRACKETS) || (angles && nestsTooDeeply(code, angles))) return TOO_DEEP;
  const isScript = grammar === 'typescript' || grammar === 'tsx';
  return isScript && chainsTooLong(code) ? `more than ${MAX_CHAIN} operators in one expression` : undefined;
}

function nestsTooDeeply(code: string, pattern: RegExp): boolean {
  const tokens = code.match(pattern) ?? [];
  if (tokens.length <= MAX_NESTING) return false;
  let depth = 0;
  for (const token of tokens) {
    if (token === ';') depth = 0;
    else depth = '([{<'.includes(token) ? depth + 1 : Math.max(0, depth - 1);
    if (depth > MAX_NESTING) return true;
  }
  return false;
}

/** Each link of `a + b + …`, `a.b().c()…` or `else if` is a level of the tree, which oxc descends by recursion. */
function chainsTooLong(code: string): boolean {
  if (code.length <= MAX_CHAIN || code.split('else if', MAX_CHAIN + 1).length > MAX_CHAIN)
    return code.length > MAX_CHAIN;
  // A line that starts with a word, after one that ended with a word or bracket, begins a new statement.
  const statements = code.replace(/[\w)\]`][ \t]*\n\s*(?=\w)/g, ';');
  const withoutLists = statements.replace(/\([^()]{0,200}\)/g, '(');
  return withoutLists
    .split(/[;,{}]/)
    .some((run) => run.length > MAX_CHAIN && run.replace(/[\w\s$)\]]+/g, '').length > MAX_CHAIN * 2);
}
