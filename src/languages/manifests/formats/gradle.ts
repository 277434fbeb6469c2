import { lineFinder } from '../../../core/text.ts';
import { type Entry, entry, once } from './entry.ts';

const TOKEN =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[,(]\s*|[^"'/{};,(\n]+|[\s\S]/g;

/** The statements of a Groovy or Kotlin build script, under the headers of the blocks round them. */
export const gradleEntries = once(({ text }) => {
  const lineAt = lineFinder(text);
  const entries: Entry[] = [];
  const blocks: string[] = [];
  for (const { value, start, end } of statementsIn(text)) {
    if (value) entries.push(entry([...blocks], value, lineAt(start)));
    if (end === '{') blocks.push(value);
    if (end === '}') blocks.pop();
  }
  return entries;
});

function* statementsIn(text: string) {
  let statement = '';
  let start = 0;
  for (const { 0: token, index } of `${text}\n`.matchAll(TOKEN)) {
    // A list goes on after a comment.
    if (/^\/[/*]/.test(token) || (token === '\n' && /[,(]$/.test(statement.trimEnd()))) continue;
    if (!statement.trim()) start = index;
    const isEnd = /^[{};\n]/.test(token);
    if (isEnd) yield { value: statement.trim().replace(/\s+/g, ' '), start, end: token };
    statement = isEnd ? '' : statement + token;
  }
}
