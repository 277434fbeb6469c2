import { parse } from 'shell-quote';

/** A simple command of a shell script. */
export interface Segment {
  words: string[];
  text: string;
  /** The operator that follows it. */
  op: string;
  line: number;
}

const SUCCEEDS = /^(?:true|:|exit 0|echo\b.*)$/;

const HERE_DOCUMENT = /(?<!<)<<-? ?['"]?(\w+)['"]?(.*)\n([\s\S]*?)^\s*\1$/gm;
/** A line goes on after a backslash and within quotes. */
const LINE = /(?:(?<!\S)#.*|\\[\s\S]|"(?:[^"\\]|\\[\s\S])*"|'[^']*'|[^\n])*\n/g;

export function segmentsOf(script: string, firstLine: number): Segment[] {
  // Substitutions and redirections say nothing about what runs, and the first can be more than the parser knows.
  const plain = script
    .replace(HERE_DOCUMENT, (all, _word, rest) => rest + all.replace(/[^\n]/g, ''))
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

/** The code that keeps a command from failing its script. Unless the shell stops on failure, only the last counts. */
export function failureIgnoredBy(
  segments: readonly Segment[],
  index: number,
  stopsOnFailure: boolean,
): string | undefined {
  const [first, previous] = [segments[0], segments[index - 1]];
  if (index > 0 && first?.text === 'exit 0') return first.text;
  if (previous?.op === '||' && SUCCEEDS.test(previous.text)) return `${previous.text} ||`;
  // The script may pass the failure on later.
  if (segments.slice(index + 1).some(({ text }) => /^exit(?! 0)|^false$|\$\?/.test(text))) return undefined;

  const chainEnd = segments.findIndex(({ op }, at) => at >= index && op !== '&&' && op !== '|');
  const rest = segments.slice(chainEnd + 1).map(({ text }) => text.replace(/^echo\b.*/, 'echo'));
  if (segments[chainEnd]?.op === '||') return SUCCEEDS.test(rest[0] ?? '') ? `|| ${rest[0]}` : undefined;
  if (!SUCCEEDS.test(rest.at(-1) ?? '')) return undefined;
  if (segments.slice(0, index).some(({ text }) => text === 'set +e')) return 'set +e';
  return stopsOnFailure ? undefined : `; ${rest.at(-1)}`;
}
