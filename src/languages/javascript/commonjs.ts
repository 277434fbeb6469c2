import type { Reference } from '../../core/facts/modules.ts';
import { oneOf, wordsIn } from '../../core/words.ts';
import { around, blocksAround, endOfBrackets, mentionsOf, namesIn } from '../modules/text.ts';

export interface Script {
  text: string;
  /** Masked. */
  code(): string;
  lineAt(offset: number): number;
}

/** The specifier of an import whose path is computed. */
const COMPUTED = '';

const CALL = /(?<![\w$.])(require|import)\(\s*(?:(['"`]"*['"`])\s*[,)])?/g;
const EXPORTS = /(?<![\w$.])(?:module\.)?exports(?![\w$]|\s*:)(?:\.([\w$]+)|\s*=(?!=)\s*)?/g;
const OF_EVERY_FUNCTION = oneOf('apply bind call constructor default hasOwnProperty length name prototype toString');

/** What `require()` and `import()` load, and the names that are taken from it. */
export function callsIn(script: Script): Reference[] {
  const { text, code, lineAt } = script;
  if (!text.includes('require(') && !text.includes('import(')) return [];
  return [...code().matchAll(CALL)].flatMap(({ 0: call, 1: keyword, 2: quoted, index }): Reference[] => {
    const specifier = specifierAt(text, index + call.length, index + call.indexOf(quoted ?? ''), quoted);
    const [before, after] = around(code(), index, call.length);
    const blocks = [before, ...blocksAround(code(), index)];
    const isGuarded =
      // A name is put in a constant to keep it from bundlers and compilers.
      (!quoted && specifier !== COMPUTED) ||
      blocks.some((head) => /\b(?:try|catch|throws|rejects)\b/.test(head)) ||
      /\.catch\(|\.rejects/.test(after);
    const isPlain = keyword === 'require' && blocks.length === 1 && !/\bif\b|[?&|]|=>/.test(before);
    const need = isGuarded ? 'optional' : isPlain ? 'required' : 'likely';
    const whole: Reference = { specifier, line: lineAt(index), need };
    return [whole, ...(need === 'optional' ? [] : takenFrom(whole, index, after, script))];
  });
}

/** A call's argument: the string at `start`, or the constant whose name is at `end`. */
function specifierAt(text: string, end: number, start: number, quoted: string | undefined): string {
  const name = !quoted && /^(\w+)\s*\)/.exec(text.slice(end, end + 80))?.[1];
  const constant = name && new RegExp(`\\bconst ${name} = ['"]([^'"]+)['"];?$`, 'm').exec(text)?.[1];
  const written = quoted ? text.slice(start + 1, start + quoted.length - 1) : constant || COMPUTED;
  return written.includes('${') ? COMPUTED : written;
}

function takenFrom(whole: Reference, offset: number, after: string, script: Script): Reference[] {
  const lead = script.code().slice(Math.max(0, offset - 2000), offset);
  const member = /^\.(?!then|finally)([\w$]+)/.exec(after)?.[1];
  if (member) return [{ ...whole, name: member }];
  const [, pattern, variable] =
    /\b(?:const|let|var|import)\s+(?:(\{[^{}]*\})|([\w$]+))\s*=\s*(?:await\s+)?$/.exec(lead) ?? [];
  // Whatever follows the call decides what is bound; without `await`, that is a promise.
  const isBound =
    /^\s*(?:;|$)/.test(after) && (lead.trimEnd().endsWith('await') || script.code().startsWith('require', offset));
  if (!isBound) return [];
  if (variable) return membersOf(variable, whole.specifier, script);
  const patternAt = offset - lead.length + lead.lastIndexOf(pattern ?? '');
  return [...(pattern ?? '').matchAll(/(?<=[{,]\s*)[\w$]+(?=\s*[,:}])/g)].map(({ 0: name, index }) => ({
    ...whole,
    name,
    line: script.lineAt(patternAt + index),
  }));
}

/** What is read from a variable that holds a whole module. Another variable may have its name. */
export function membersOf(variable: string, specifier: string, { code, lineAt }: Script): Reference[] {
  return mentionsOf(variable, code()).flatMap((offset): Reference | [] => {
    const name = /^\.([\w$]+)/.exec(around(code(), offset, variable.length)[1])?.[1];
    return name ? { specifier, name, line: lineAt(offset), need: 'likely', isImplicit: true } : [];
  });
}

interface CommonExports {
  names: string[];
  mayHave(name: string): boolean;
}

/** Nothing for a file that never mentions `exports`. */
export function commonExportsOf({ code }: Script): CommonExports | undefined {
  const mentions = [...code().matchAll(EXPORTS)];
  if (mentions.length === 0) return undefined;
  const parts = mentions.map(({ 0: whole, 1: name, index }): CommonExports => {
    if (name) return { names: [name], mayHave: () => false };
    const end = index + whole.length;
    return whole.includes('=') ? assigned(code(), end) : { names: [], mayHave: () => true };
  });
  return {
    names: parts.flatMap(({ names }) => names),
    mayHave: (name) => OF_EVERY_FUNCTION.test(name) || parts.some((part) => part.mayHave(name)),
  };
}

/** What the value at this offset gives `module.exports`. */
function assigned(code: string, offset: number): CommonExports {
  if (code[offset] === '{') {
    const entries = withoutNested(code.slice(offset + 1, endOfBrackets(code, offset) - 1)).split(',');
    const keys = entries.map((entry) => /^\s*(?:(?:async|get|set)\s+)?\*?\s*([\w$]*)\s*(?:[:(]|$)/.exec(entry)?.[1]);
    return { names: keys.flatMap((key) => key || []), mayHave: () => keys.includes(undefined) };
  }
  // Of all other values, only a function or class that is written here has no members from elsewhere.
  const [word = ''] = wordsIn(code.slice(offset, offset + 100));
  const isOwn =
    word === 'function' || namesIn(code, /^(?:async )?function\*? ([\w$]+)|^class ([\w$]+) *\{/gm).includes(word);
  const isSealed =
    isOwn &&
    !/\b(?:assign|definePropert\w+|setPrototypeOf|inherits|mixin)\(|\]\s*=[^=]/.test(code) &&
    code[offset + word.length] !== '(';
  return { names: [], mayHave: (name) => !isSealed || wordsIn(code).includes(name) };
}

/** Empties every pair of brackets. */
function withoutNested(code: string): string {
  let kept = '';
  for (let at = 0; at < code.length; ) {
    const sign = code.charAt(at);
    kept += sign;
    at = '([{'.includes(sign) ? endOfBrackets(code, at) : at + 1;
  }
  return kept;
}
