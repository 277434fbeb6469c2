import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const CORPUS = join(import.meta.dirname, '../corpus');
const FINDING = /^([EWR]) ([\w-]+)\/([\w-]+) (.+?):(\d+)(?: (.+))?$/;
const SEVERITIES = { E: 'error', W: 'warning', R: 'review' } as const;
const FILE_HEADER = /^(.+?)(?: -> (.+)| \((added|deleted)\))?$/;

export interface ExpectedFinding {
  severity: 'error' | 'warning' | 'review';
  rule: string;
  kind: string;
  file: string;
  line: number;
  /** A part of the message, or nothing. */
  message: string;
}

export interface CaseFile {
  header: string;
  from: string;
  to: string;
  /** As written, with their marks. */
  lines: string[];
  before: string | null;
  after: string | null;
}

export interface Case {
  name: string;
  why: string;
  findings: ExpectedFinding[];
  files: CaseFile[];
  before: Record<string, string>;
  after: Record<string, string>;
}

/** Every case of the corpus, in the format that `corpus/README.md` describes. */
export function readCorpus(): Case[] {
  return readdirSync(CORPUS, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.case'))
    .sort()
    .map(readCase);
}

export function readCase(name: string): Case {
  return { name, ...parseCase(readFileSync(join(CORPUS, name), 'utf8')) };
}

function parseCase(text: string): Omit<Case, 'name'> {
  const [head = '', ...sections] = text.split(/^=== /m);
  const [why = '', ...findings] = head.trim().split('\n').filter(Boolean);
  const files = sections.map(parseFile);
  return {
    why,
    findings: findings.map(parseFinding),
    files,
    before: Object.fromEntries(files.flatMap(({ from, before }) => (before === null ? [] : [[from, before]]))),
    after: Object.fromEntries(files.flatMap(({ to, after }) => (after === null ? [] : [[to, after]]))),
  };
}

function parseFinding(text: string): ExpectedFinding {
  const match = FINDING.exec(text);
  if (!match) throw new Error(`not a finding: ${text}`);
  const [, letter, rule = '', kind = '', file = '', line, message = ''] = match;
  return { severity: SEVERITIES[letter as keyof typeof SEVERITIES], rule, kind, file, line: Number(line), message };
}

function parseFile(section: string): CaseFile {
  const [header = '', ...lines] = section.replace(/\n$/, '').split('\n');
  const [, from = '', to = from, status] = FILE_HEADER.exec(header) ?? [];
  const unmarked = lines.find((line) => /^[^-+ ]/.test(line));
  if (unmarked) throw new Error(`${from}: a line must start with a space, - or +: ${unmarked}`);
  const without = (mark: string) => lines.flatMap((line) => (line[0] === mark ? [] : `${line.slice(1)}\n`)).join('');
  return {
    header,
    from,
    to,
    lines,
    before: status === 'added' ? null : without('+'),
    after: status === 'deleted' ? null : without('-'),
  };
}
