import { lineFinder } from '../../../core/text.ts';
import { type Entry, entry, once } from './entry.ts';

const TOKEN =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[,(]\s*|[^"'/{};,(\n]+|[\s\S]/g;

/** The statements of a Groovy or Kotlin build script, under the headers of the blocks round them. */
export const gradleEntries = once(({ text }) => {
  const lineAt = lineFinder(text);
  const entries: Entry[] = [];
  const blocks: string[] = [];
  let statement = '';
  let start = 0;
  for (const { 0: token, index } of `${text}\n`.matchAll(TOKEN)) {
    if (/^\/[/*]/.test(token)) continue;
    if (!/^[{};\n]/.test(token)) {
      if (!statement.trim()) start = index;
      statement += token;
      continue;
    }
    // A list goes on after a comment.
    if (token === '\n' && /[,(]$/.test(statement.trimEnd())) continue;
    const value = statement.trim().replace(/\s+/g, ' ');
    if (value) entries.push(entry([...blocks], value, lineAt(start)));
    if (token === '{') blocks.push(value);
    if (token === '}') blocks.pop();
    statement = '';
  }
  return entries;
});
