import { type Entry, entry, once } from './entry.ts';

/** Each line of a continued value is an entry. */
export const iniEntries = once(({ text }) => {
  let section: string[] = [];
  let key = '';
  return text.split('\n').flatMap((line, index): Entry | [] => {
    const content = line.trim();
    if (/^(?:$|[#;])/.test(content)) return [];
    if (line.startsWith('[')) {
      section = [content.slice(1, content.indexOf(']'))];
      return [];
    }
    const pair = /^([\w.-]+)\s*[=:]\s*(.*)/.exec(line);
    key = pair?.[1] ?? key;
    const value = (pair?.[2] ?? content).trim();
    return value ? entry([...section, key], value, index + 1) : [];
  });
});
