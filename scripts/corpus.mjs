import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const CORPUS = join(import.meta.dirname, '../corpus');
const FINDING = /^([EW]) ([\w-]+)\/([\w-]+) (.+?):(\d+)(?: (.+))?$/;
const FILE_HEADER = /^(.+?)(?: -> (.+)| \((added|deleted)\))?$/;

/** Every case of the corpus, in the format that `corpus/README.md` describes. */
export function readCorpus() {
  return readdirSync(CORPUS, { recursive: true })
    .filter((name) => name.endsWith('.case'))
    .sort()
    .map(readCase);
}

export function readCase(name) {
  return { name, ...parseCase(readFileSync(join(CORPUS, name), 'utf8')) };
}

function parseCase(text) {
  const [head, ...sections] = text.split(/^=== /m);
  const [why, ...findings] = head.trim().split('\n').filter(Boolean);
  const files = sections.map(parseFile);
  const side = (path, content) =>
    Object.fromEntries(files.filter((file) => file[content] !== null).map((file) => [file[path], file[content]]));
  return {
    why,
    findings: findings.map(parseFinding),
    files,
    before: side('from', 'before'),
    after: side('to', 'after'),
  };
}

function parseFinding(text) {
  const match = FINDING.exec(text);
  if (!match) throw new Error(`not a finding: ${text}`);
  const [, letter, rule, kind, file, line, message = ''] = match;
  return { severity: letter === 'E' ? 'error' : 'warning', rule, kind, file, line: Number(line), message };
}

function parseFile(section) {
  const [header, ...lines] = section.replace(/\n$/, '').split('\n');
  const [, from, to = from, status] = FILE_HEADER.exec(header);
  const unmarked = lines.find((line) => /^[^-+ ]/.test(line));
  if (unmarked) throw new Error(`${from}: a line must start with a space, - or +: ${unmarked}`);
  const without = (mark) => lines.flatMap((line) => (line[0] === mark ? [] : `${line.slice(1)}\n`)).join('');
  return {
    header,
    from,
    to,
    lines,
    before: status === 'added' ? null : without('+'),
    after: status === 'deleted' ? null : without('-'),
  };
}
