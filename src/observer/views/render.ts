import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { paint } from '../../cli/terminal.ts';
import { clip, oneLine, plural } from '../../core/text.ts';
import type { Flag } from '../compare/flag.ts';
import { sameEnds } from '../compare/patch.ts';

type Style = Parameters<typeof paint>[0];
/** A line of a column. It is measured before it is painted. */
type Cell = { text: string; style?: Style };

const [MIN_WIDTH, MAX_WIDTH] = [40, 140];
/** Narrower than this, one column goes under the other. */
const SIDE_BY_SIDE = 70;
const [MAX_FILES, MAX_PATCH_LINES, MAX_TEXT_LINES] = [4, 14, 10];
/** Of a long line: the characters shown on either side of its change, and the rows that it may take. */
const [CHANGE_CONTEXT, MAX_LINE_ROWS] = [16, 4];
const LINE_STYLES: Record<string, Style> = { '+': 'green', '-': 'red' };

export function screenWidth(): number {
  return Math.min(Math.max(process.stdout.columns || Number(process.env.COLUMNS) || 80, MIN_WIDTH), MAX_WIDTH);
}

/** What was asked, beside what changed. */
export function render(flag: Flag, width: number, withSentence: boolean): string[] {
  const sideBySide = width >= SIDE_BY_SIDE;
  const leftWidth = sideBySide ? Math.round(width * 0.32) : width;
  const rightWidth = sideBySide ? width - leftWidth - 3 : width;
  const left = askedColumn(flag, leftWidth);
  const right = [...specColumn(flag, rightWidth), ...changedColumn(flag, rightWidth)];
  const body = sideBySide ? beside(left, right, leftWidth) : [...left, { text: '' }, ...right].map(painted);
  const notes = [flag.tag && `tagged: ${flag.tag}`, withSentence && `generated: ${flag.sentence}`];
  const noteLines = notes.flatMap((note) => (note ? wrapped(note, width).map(painted) : []));
  return [heading(flag, width), ...body, ...(noteLines.length > 0 ? ['', ...noteLines] : []), ''];
}

function heading({ id, kind, at }: Flag, width: number): string {
  const when = new Date(at).toString().replace(/^\w+ (\w+) 0?(\d+) \d+ (\d+:\d+).*/, '$2 $1 $3');
  const rule = '─'.repeat(Math.max(width - id.length - kind.length - when.length - 4, 0));
  return `${paint('yellow', id)}  ${paint('bold', kind)} ${paint('dim', `${rule} ${when}`)}`;
}

function askedColumn({ kind, prompt, continues }: Flag, width: number): Cell[] {
  const earlier = continues ? [{ text: '' }, label('following'), ...wrapped(continues, width)] : [];
  return [label(kind === 'between-turns' ? 'last asked' : 'asked'), ...wrapped(prompt, width), ...earlier];
}

function specColumn({ spec, changes }: Flag, width: number): Cell[] {
  if (!spec) return [];
  const passage = spec.passage.split(/\n(?=[-*\d|])|(?<=^#.*)\n/).flatMap((paragraph) => wrapped(paragraph, width));
  const place = fitted(`nearest in ${oneLine(spec.file)}:${spec.line}`, width);
  return [label(place), ...atMost(passage, MAX_TEXT_LINES, 'line'), ...(changes.length > 0 ? [{ text: '' }] : [])];
}

function changedColumn({ kind, changes }: Flag, width: number): Cell[] {
  if (changes.length === 0) return [];
  // For a prompt that is off the spec, the files say enough.
  if (kind === 'off-spec') {
    const files = changes.map(({ file }) => pathCell(file, width));
    return [label('changed'), ...atMost(files, MAX_FILES, 'file')];
  }
  const shown = changes.slice(0, MAX_FILES).flatMap(({ file, patch }, index) => {
    const lines = atMost(patchCells(patch, width), MAX_PATCH_LINES, 'line');
    return [...(index > 0 ? [{ text: '' }] : []), pathCell(file, width), ...lines];
  });
  const rest = changes.length > MAX_FILES ? [label(`… ${plural(changes.length - MAX_FILES, 'more file')}`)] : [];
  return [label(kind === 'between-turns' ? 'changed between turns' : 'changed'), ...shown, ...rest];
}

/** Takes off the indentation that all lines share: the column is narrow. */
function patchCells(patch: string, width: number): Cell[] {
  const lines = patch.trimEnd().replaceAll('\t', '  ').split('\n');
  const code = lines.filter((line) => !line.startsWith('@@') && line.slice(1).trim());
  const indent = code.reduce((least, line) => Math.min(least, line.slice(1).search(/\S/)), Number.POSITIVE_INFINITY);
  const textOf = (line: string) =>
    ' '.repeat(Math.max(line.slice(1).search(/\S/) - indent, 0)) + oneLine(line.slice(1));
  // One more than is shown, so that a long patch is not measured in vain.
  return lines.flatMap((line, index) => {
    if (index > MAX_PATCH_LINES) return { text: '' };
    if (line.startsWith('@@')) return label(fitted(placeOf(line), width));
    const mark = line[0] ?? ' ';
    const others = counterpartsOf(lines, index).map(textOf);
    const rows = mark === ' ' ? [fitted(textOf(line), width - 2)] : changedRows(textOf(line), others, width - 2);
    return rows.map((row, at) => ({ text: `${at > 0 ? ' ' : mark} ${row}`.trimEnd(), style: LINE_STYLES[mark] }));
  });
}

/** For a removed line, those that were added in its place, and the other way round. */
function counterpartsOf(lines: readonly string[], index: number): string[] {
  const isUnchanged = (line: string) => !/^[+-]/.test(line);
  const start = lines.slice(0, index).findLastIndex(isUnchanged) + 1;
  const end = lines.findIndex((line, at) => at > index && isUnchanged(line));
  return lines.slice(start, end < 0 ? undefined : end).filter((line) => line[0] !== lines[index]?.[0]);
}

/** Of a line that is too long, the part in which it differs from the most similar of `others`, wrapped if need be. */
function changedRows(text: string, others: readonly string[], width: number): string[] {
  if (stringWidth(text) <= width) return [text];
  const characters = [...text];
  const ends = others.map((other) => sameEnds(characters, [...other]));
  const [{ head, tail } = { head: 0, tail: 0 }] = ends.sort((a, b) => b.head + b.tail - a.head - a.tail);
  const from = Math.max(head - CHANGE_CONTEXT, 0);
  const to = characters.length - Math.max(tail - CHANGE_CONTEXT, 0);
  const part = `${from > 0 ? '…' : ''}${characters.slice(from, to).join('')}${to < characters.length ? '…' : ''}`;
  return wrapAnsi(clip(part, width * MAX_LINE_ROWS), width, { hard: true, wordWrap: false, trim: false }).split('\n');
}

function placeOf(hunkHeader: string): string {
  return oneLine(hunkHeader)
    .replace(/^@@ \S+ \+(\d+),\d+ @@(.*)/, '@ line $1 $2')
    .trim();
}

/** The end of a path says the most. */
function pathCell(file: string, width: number): Cell {
  const characters = [...oneLine(file)];
  while (stringWidth(characters.join('')) > width) characters.splice(0, 2, '…');
  return { text: characters.join(''), style: 'bold' };
}

function wrapped(text: string, width: number): Cell[] {
  const lines = wrapAnsi(clip(oneLine(text), width * MAX_TEXT_LINES), width, { hard: true }).split('\n');
  return lines.map((line) => ({ text: line }));
}

function fitted(text: string, width: number): string {
  let cut = clip(text, width);
  while (stringWidth(cut) > width) cut = clip(cut, cut.length - 1);
  return cut;
}

function atMost(cells: Cell[], count: number, noun: string): Cell[] {
  if (cells.length <= count + 1) return cells;
  return [...cells.slice(0, count), label(`… ${plural(cells.length - count, `more ${noun}`)}`)];
}

function beside(left: readonly Cell[], right: readonly Cell[], leftWidth: number): string[] {
  return Array.from({ length: Math.max(left.length, right.length) }, (_, row) => {
    const [first = { text: '' }, second] = [left[row], right[row]];
    const padding = ' '.repeat(Math.max(leftWidth - stringWidth(first.text), 0));
    return `${painted(first)}${padding} ${paint('dim', '│')} ${second ? painted(second) : ''}`.trimEnd();
  });
}

function label(text: string): Cell {
  return { text, style: 'dim' };
}

function painted({ text, style }: Cell): string {
  return style && text ? paint(style, text) : text;
}
