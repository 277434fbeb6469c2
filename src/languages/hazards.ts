import type { Grammar } from '../core/syntax.ts';

const MAX_NESTING = 500;
const MAX_CHAIN = 4000;

// Nothing here has to be closed, so that no attempt to match is ever wasted.
const STRING_OR_COMMENT =
  /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|(?<!\w)'[^'\\\n]*(?:\\.[^'\\\n]*)*'?|(?<!:)\/\/.*|^\s?\s?\*.*/gm;
const BRACKETS = /[()[\]{}]/g;
/** Type arguments and JSX elements. A comparison looks the same, but none lasts past its statement. */
const ANGLES: Partial<Record<Grammar, RegExp>> = {
  java: /[<>;]/g,
  c_sharp: /[<>;]/g,
  rust: /[<>;]/g,
  kotlin: /<(?=[\w\n])|[>;}]/g,
  typescript: /[<>;]/g,
  tsx: /<(?=[A-Za-z>])|<\/|\/>|;/g,
};

/** Why a native parser could crash or stall on this text. Neither can be caught once it happens. */
export function hazardIn(text: string, grammar: Grammar | undefined): string | undefined {
  const count = (character: string) => text.split(character).length - 1;
  // Most folded texts end here, before a regular expression has been compiled.
  const isShort = text.length - count('\n') <= MAX_CHAIN;
  if (isShort && count('(') + count('[') + count('{') + count('<') <= MAX_NESTING) return undefined;

  const code = text.replace(STRING_OR_COMMENT, '0');
  const angles = grammar && ANGLES[grammar];
  if (nestsTooDeeply(code, BRACKETS) || (angles && nestsTooDeeply(code, angles))) {
    return `more than ${MAX_NESTING} levels of nesting`;
  }
  const isScript = grammar === 'typescript' || grammar === 'tsx';
  return isScript && chainsTooLong(code) ? `more than ${MAX_CHAIN} operators in one expression` : undefined;
}

function nestsTooDeeply(code: string, pattern: RegExp): boolean {
  let depth = 0;
  for (const token of code.match(pattern) ?? []) {
    if (token === ';') depth = 0;
    else depth = '([{<'.includes(token) ? depth + 1 : Math.max(0, depth - 1);
    if (depth > MAX_NESTING) return true;
  }
  return false;
}

/** Each link of `a + b + …`, `a.b().c()…` or `else if` is a level of the tree, which oxc descends by recursion. */
function chainsTooLong(code: string): boolean {
  if (code.split('else if').length > MAX_CHAIN) return true;
  // A line that starts with a word, after one that ended with a word or bracket, begins a new statement.
  const statements = code.replace(/\([^()]{0,200}\)/g, '$').replace(/[\w$)\]`]\n[ \t\n]*\w/g, ';');
  const isTooLong = (run: string) => (run.match(/=>|[-+*/%&|^?.!=~$[]/g)?.length ?? 0) > MAX_CHAIN;
  return statements.split(/[;,{}]/).some((run) => run.length > MAX_CHAIN && isTooLong(run));
}
