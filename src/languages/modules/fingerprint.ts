import type { FunctionBody } from '../../core/facts/modules.ts';
import { hash } from '../../core/text.ts';

/** Shorter functions are alike by chance, or cheaper to repeat than to import. */
const MIN_TOKENS = 25;

/** A string, as `mask` leaves it, or a word or a sign. Semicolons and trailing commas are a formatter's business. */
const TOKEN = /["'`/]"+["'`/]?|''|``|[\w$\x80-\uffff]+|,(?!\s*[)\]}])|[^\s;,]/g;
const INTERPOLATION = /\{[^{}]*\}/g;

/** A function, from its parameters on. */
export interface FunctionText {
  text: string;
  /** The same, masked. */
  code: string;
  /** Where the parameters end. */
  bodyAt: number;
  /** Its own name, and those of its parameters and variables. */
  locals: ReadonlySet<string>;
  /** Whether `{ name }` makes a key of a variable's name. */
  hasShorthand?: true;
}

export function bodyOf({ text, code, bodyAt, locals, hasShorthand }: FunctionText): FunctionBody | undefined {
  if ((code.slice(bodyAt).match(TOKEN)?.length ?? 0) < MIN_TOKENS) return undefined;
  const matches = [...code.matchAll(TOKEN)];
  const numbers = new Map<string, string>();
  const numbered = (name: string) => {
    if (!numbers.has(name)) numbers.set(name, `#${numbers.size}`);
    return numbers.get(name) ?? name;
  };
  const inString = (part: string) => part.replace(/(?<![\w.])\w+/g, (word) => numbers.get(word) ?? word);

  const freeNames = new Set<string>();
  const brackets: string[] = [];
  const tokens = matches.map(({ 0: token, index }, at) => {
    if (token.length > 1 && `"'\`/`.includes(token.charAt(0))) {
      return `"${text.slice(index + 1, index + token.length - 1).replace(INTERPOLATION, inString)}"`;
    }
    track(brackets, token);
    const neighbours = [-2, -1, 1, 2].map((step) => matches[at + step]?.[0] ?? '');
    if (index >= bodyAt && isLabel(neighbours, brackets.at(-1), hasShorthand)) return token;
    if (locals.has(token)) return numbered(token);
    freeNames.add(token);
    return token;
  });
  return { fingerprint: hash(tokens.join(' ')), freeNames };
}

function track(brackets: string[], token: string): void {
  if (token === '(' || token === '[' || token === '{') brackets.push(token);
  else if (token === ')' || token === ']' || token === '}') brackets.pop();
}

/** Members, keys and named arguments mean something to other code, so they are never renamed. */
function isLabel([beforeLast, last, next, afterNext]: string[], bracket?: string, hasShorthand = false): boolean {
  if (last === '.') return beforeLast !== '.';
  if (last === ':' && beforeLast === ':') return true;
  if (last !== bracket && last !== ',') return false;
  if (bracket === '(') return next === '=' && afterNext !== '=' && afterNext !== '>';
  return bracket === '{' && (next === ':' ? afterNext !== '=' : hasShorthand && (next === '}' || next === ','));
}
