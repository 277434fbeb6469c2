import { groupBy } from '../../core/collections.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import { clip } from '../../core/text.ts';
import { isLiteral, wordsIn } from '../../core/words.ts';
import type { TestSyntax } from './shapes.ts';

const STRING = /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\[\s\S])*`/.source;
/** In spelled code: a string, a member or key, or else a name that stands for something. */
const NAME = /"(?:[^"\\]|\\.)*"|\.[\w$]+|[{,][\w$]+:|([\w$]+)/g;
const EXCERPT_LENGTH = 120;
const SHORT_SUBJECT = 16;

/** Writes code the same way however it was formatted. It works on text, which is far cheaper than visiting nodes. */
export interface Speller {
  spell(code: string): string;
  /** Without those of its comments. */
  words(node: SyntaxNode): string[];
  occurrences(word: string, node: SyntaxNode): number;
}

export function speller({ comment, synonyms }: TestSyntax): Speller {
  const token = new RegExp(`${comment.source}|${STRING}|[\\w$]+|\\\\.|\\S`, 'g');
  const replacements = new Map(Object.entries(synonyms));
  const spelled = new Map<string, string>();
  const worded = new Map<SyntaxNode, string[]>();
  const tokensOf = (code: string) => (code.match(token) ?? []).filter((text) => !isComment(text));
  const words = (node: SyntaxNode) => {
    const { text } = node;
    const known =
      worded.get(node) ?? wordsIn(text.includes('/') || text.includes('#') ? tokensOf(text).join(' ') : text);
    worded.set(node, known);
    return known;
  };
  const indexed = new Map<SyntaxNode, Map<string, string[]>>();
  return {
    words,
    occurrences(word, node) {
      const index = indexed.get(node) ?? groupBy(words(node), String);
      indexed.set(node, index);
      return index.get(word)?.length ?? 0;
    },
    spell(code) {
      const known = spelled.get(code) ?? join(tokensOf(code), replacements);
      spelled.set(code, known);
      return known;
    },
  };
}

const isComment = (token: string) => token.length > 1 && (token[0] === '/' || token[0] === '#');
const isString = (token: string) => token.length > 1 && (token[0] === '"' || token[0] === "'" || token[0] === '`');
const isWord = (token = '') => (token >= 'a' && token < '{') || (token >= 'A' && token < '[') || token[0] === '_';
const isClosing = (token = '') => token === ')' || token === ']' || token === '}';

function join(tokens: readonly string[], synonyms: ReadonlyMap<string, string>): string {
  let text = '';
  let previous = '';
  for (const [index, written] of tokens.entries()) {
    const next = tokens[index + 1];
    const isKey = next === ':' && (previous === '{' || previous === ',');
    const token = isString(written) ? spellString(written, isKey) : (synonyms.get(written) ?? written);
    if (!token || isNoise(token, next)) continue;
    text += isWord(token) && isWord(previous) ? ` ${token}` : token;
    previous = token;
  }
  if (text.includes('>')) text = text.replace(/\(([\w$]+)\)(?=[=-]>)/g, '$1');
  // `(a as B).c` is `a.c`.
  if (text.includes(' as '))
    text = text.replace(/(?<![\w$)\]])\(([\w$.]+) as [A-Za-z][\w$.]*\)(?=\.\w+(?![\w(]))/g, '$1');
  return text.replaceAll('"+"', '');
}

/** Neither `a?.b` nor `a!.b` is another subject than `a.b`. */
function isNoise(token: string, next: string | undefined): boolean {
  return token === ';' || (token === ',' && isClosing(next)) || ((token === '?' || token === '!') && next === '.');
}

function spellString(string: string, isKey: boolean): string {
  const quotes = string.startsWith('"""') || string.startsWith("'''") ? 3 : 1;
  let content = string.slice(quotes, -quotes);
  if (content.includes('\\')) content = content.replace(/\\(['"`])|(\\.)/g, '$1$2');
  // A string of several lines is indented with the code around it.
  if (content.includes('\n')) content = content.replace(/\s+/g, ' ').trim();
  content = content.replaceAll('"', '\\"');
  return isKey && isWord(content) ? content : `"${content}"`;
}

/** Replaces the names in spelled code for which `inline` has a value. */
export function substitute(spelled: string, inline: (name: string) => string | undefined): string {
  return spelled.replace(NAME, (text, name?: string) => (name ? (inline(name) ?? text) : interpolate(text, inline)));
}

/** Fills in the holes of a template that name a string or a number. */
function interpolate(text: string, inline: (name: string) => string | undefined): string {
  if (!text.includes('${')) return text;
  return text.split('${').reduce((done, piece) => {
    const end = piece.indexOf('}');
    const value = end > 0 ? inline(piece.slice(0, end)) : undefined;
    if (!value || !isLiteral(value)) return `${done}\${${piece}`;
    return done + (isString(value) ? value.slice(1, -1) : value) + piece.slice(end + 1);
  });
}

/** Code as a message quotes it: on one line, as if it had never been wrapped. */
export function excerpt(code: string): string {
  let line = code.slice(0, 4 * EXCERPT_LENGTH).trim();
  if (line.includes('\n'))
    line = line.replace(/(?: \/\/[^\n'"`]*)?\n\s*/g, ' ').replace(/([([]) |,? (?=[)\]]|\.\w)/g, '$1');
  return clip(line.endsWith(';') ? line.slice(0, -1) : line, EXCERPT_LENGTH);
}

/** A matcher and its arguments, for messages. A long subject among them would crowd out the rest. */
export function labelOf(name: string, args: readonly SyntaxNode[] | undefined, subject?: SyntaxNode): string {
  const shown = args?.map((arg) =>
    arg === subject && args.length > 1 && arg.end - arg.start > SHORT_SUBJECT ? '…' : arg.text,
  );
  return shown ? excerpt(`${name}(${shown.join(', ')})`) : name;
}
