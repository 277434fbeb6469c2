import type { Grammar } from '../core/syntax.ts';

const MAX_NESTING = 500;

// Strings and comments are passed over: brackets in them nest nothing.
const TOKEN = /"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'|\/\/.*|[()[\]{}]/g;

/** Why a native parser could crash or stall on this text. Neither can be caught once it happens. */
export function hazardIn(text: string, _grammar: Grammar | undefined): string | undefined {
  let depth = 0;
  for (const token of text.match(TOKEN) ?? []) {
    if (token.length > 1) continue;
    depth = '([{'.includes(token) ? depth + 1 : Math.max(0, depth - 1);
    if (depth > MAX_NESTING) return `more than ${MAX_NESTING} levels of nesting`;
  }
  return undefined;
}
