import { parse } from 'shell-quote';

/** A simple command of a shell script. */
export interface Segment {
  words: string[];
  text: string;
  /** The operator that follows it. */
  op: string;
  line: number;
}

const HERE_DOCUMENT = /(?<!<)<<-? ?['"]?(\w+)['"]?(.*)\n([\s\S]*?)^\s*\1$/gm;
/** A line goes on after a backslash and within quotes. */
const LINE = /(?:(?<!\S)#.*|\\[\s\S]|"(?:[^"\\]|\\[\s\S])*"|'[^']*'|[^\n])*\n/g;

export function segmentsOf(script: string, firstLine: number): Segment[] {
  // Substitutions and redirections say nothing about what runs, and the first can be more than the parser knows.
  const plain = script
    .replace(HERE_DOCUMENT, (all, _word, rest) => rest + all.replace(/[^\n]/g, ''))
    .replace(/\b(?:ba)?sh -c (?:'([^']*)'|"([^"\\]*)")/g, '$1$2')
    .replace(/\$\{\{.*?\}\}|\$\{[^}]*\}?/g, '$VALUE')
    .replace(/ [\d&]?>>? ?&?[\w/.$-]+/g, '');
  const segments: Segment[] = [];
  let line = firstLine;
  for (const text of `${plain}\n`.match(LINE) ?? []) {
    let words: string[] = [];
    for (const token of [...parse(text.replaceAll('\\\n', ' '), (name) => `$${name}`), { op: ';' }]) {
      if (typeof token === 'string') words.push(token);
      else if ('pattern' in token) words.push(token.pattern);
      else if ('op' in token && /^[&|;]/.test(token.op) && words.length > 0) {
        segments.push({ words, text: words.join(' '), op: token.op, line });
        words = [];
      }
    }
    line += text.split('\n').length - 1;
  }
  return segments;
}
