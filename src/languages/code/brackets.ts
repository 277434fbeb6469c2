import type { SyntaxFault } from '../../core/facts/code.ts';
import { lineFinder } from '../../core/text.ts';
import type { Source } from '../language.ts';

/** How a language writes its comments and strings. */
export interface Lexicon {
  /** Matches a comment of one line, a character, and any string that has no code in it. */
  plain: RegExp;
  nestsComments?: boolean;
  /** The strings that may have code in them. */
  templates?: readonly Template[];
}

interface Template {
  opening: RegExp;
  /** Matches its text, up to its end or to the brace that opens a piece of code. */
  text: RegExp;
  closing: RegExp;
}

const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };

/** The text with its comments and strings blanked, at the same offsets. */
export function withoutProse(text: string, lexicon: Lexicon): string {
  const starts = new RegExp(startsOf(lexicon), 'g');
  let code = '';
  for (let match = starts.exec(text); match; match = starts.exec(text)) {
    starts.lastIndex = endOf(text, match, lexicon);
    code += text.slice(code.length, match.index) + text.slice(match.index, starts.lastIndex).replace(/[^\n]/g, ' ');
  }
  return code + text.slice(code.length);
}

function startsOf({ plain, templates = [] }: Lexicon): string {
  return [plain.source, '/\\*', ...templates.map(({ opening }) => opening.source)].join('|');
}

function matchAt(pattern: RegExp | string, text: string, offset: number): string | undefined {
  const sticky = new RegExp(pattern, 'y');
  sticky.lastIndex = offset;
  return sticky.exec(text)?.[0];
}

function endOf(text: string, { 0: found, index }: RegExpExecArray, lexicon: Lexicon): number {
  const from = index + found.length;
  if (found === '/*') return endOfComment(text, from, lexicon);
  const template = lexicon.templates?.find(({ opening }) => matchAt(opening, text, index) === found);
  return template ? endOfTemplate(text, from, template, lexicon) : from;
}

function endOfComment(text: string, from: number, { nestsComments }: Lexicon): number {
  const marks = nestsComments ? /\/\*|\*\//g : /\*\//g;
  marks.lastIndex = from;
  let depth = 1;
  while (depth > 0) {
    const mark = marks.exec(text)?.[0];
    if (!mark) return text.length;
    depth += mark === '/*' ? 1 : -1;
  }
  return marks.lastIndex;
}

function endOfTemplate(text: string, from: number, template: Template, lexicon: Lexicon): number {
  let at = from;
  for (;;) {
    at += matchAt(template.text, text, at)?.length ?? 0;
    if (text[at] !== '{') return at + (matchAt(template.closing, text, at)?.length ?? 0);
    at = endOfHole(text, at + 1, lexicon);
  }
}

function endOfHole(text: string, from: number, lexicon: Lexicon): number {
  const marks = new RegExp(`${startsOf(lexicon)}|[{}]`, 'g');
  marks.lastIndex = from;
  let depth = 1;
  while (depth > 0) {
    const match = marks.exec(text);
    if (!match) return text.length;
    if (match[0] === '{' || match[0] === '}') depth += match[0] === '{' ? 1 : -1;
    else marks.lastIndex = endOf(text, match, lexicon);
  }
  return marks.lastIndex;
}

/** The offset after the bracket that closes the one at `opening`, in code without prose. */
export function endOfBrackets(code: string, opening: number): number {
  const brackets = /[()[\]{}]/g;
  brackets.lastIndex = opening;
  let depth = 0;
  for (const { 0: bracket, index } of code.matchAll(brackets)) {
    depth += bracket in CLOSERS ? 1 : -1;
    if (depth === 0) return index + 1;
  }
  return code.length;
}

/**
 * For a grammar that rejects valid files. Its verdict stands only where the brackets do not pair either, which no
 * version of the language allows. `codeOf` gives a text without its prose.
 */
export function bracketFaults(source: Source, codeOf: (text: string) => string): SyntaxFault[] {
  const [rejected] = source.tree().rejected();
  if (!rejected) return [];
  const unsure = { line: rejected.line, message: 'the parser does not know this syntax', basis: 'unsure' } as const;
  return [unpaired(codeOf(source.text)) ?? unsure];
}

function unpaired(code: string): SyntaxFault | undefined {
  const lineAt = lineFinder(code);
  const fault = (offset: number, message: string): SyntaxFault => ({ line: lineAt(offset), message, basis: 'parser' });
  const open: RegExpExecArray[] = [];
  for (const match of code.matchAll(/[()[\]{}]/g)) {
    const [bracket] = match;
    if (bracket in CLOSERS) {
      open.push(match);
      continue;
    }
    const last = open.pop();
    if (!last) return fault(match.index, `\`${bracket}\` closes nothing`);
    if (CLOSERS[last[0]] !== bracket) {
      return fault(last.index, `\`${last[0]}\` is not closed before \`${bracket}\` (see line ${lineAt(match.index)})`);
    }
  }
  const last = open.at(-1);
  return last && fault(last.index, `\`${last[0]}\` is never closed`);
}
