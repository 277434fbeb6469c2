import { diffArrays } from 'diff';

/** One run of changed lines. */
export interface Hunk {
  removed: string[];
  added: string[];
  /** Unchanged lines on either side. No two hunks share one. */
  lead: string[];
  trail: string[];
  /** The lines that open the blocks around it, the outermost first. */
  scopes: string[];
  /** The line on which `lead` starts, in the old text and in the new. */
  position(): [number, number];
}

const CONTEXT = 2;
/** Past this many changed lines a file counts as rewritten, since diffing is quadratic in them. */
const MAX_EDIT = 400;
/** How far above a hunk its scopes are looked for, in lines. */
const SCOPE_REACH = 300;

export function hunksOf(before: string, after: string): Hunk[] {
  const { start, tail } = commonEnds(before, after);
  const parts = diffOf(before.slice(start, before.length - tail), after.slice(start, after.length - tail));
  const hunks: Hunk[] = [];
  let [oldLine, newLine, offset] = [1, 1, start];
  let gap: string[] = [];
  let open: Hunk | undefined;

  const begin = (lines: readonly string[]): Hunk => {
    const lead = gap.splice(-CONTEXT);
    const [from, to] = [oldLine - lead.length, newLine - lead.length];
    const position = (): [number, number] => {
      const skipped = linesOf(after.slice(0, start)).length;
      return [from + skipped, to + skipped];
    };
    const hunk = { removed: [], added: [], lead, trail: [], scopes: scopesAbove(after, offset, lines), position };
    hunks.at(-1)?.trail.push(...gap.splice(0, CONTEXT));
    hunks.push(hunk);
    return hunk;
  };

  for (const { value: lines, added, removed } of parts) {
    if (added || removed) {
      open ??= begin(lines);
      open[added ? 'added' : 'removed'] = lines;
      gap = [];
    } else [gap, open] = [lines, undefined];
    if (!added) oldLine += lines.length;
    if (removed) continue;
    newLine += lines.length;
    for (const line of lines) offset += line.length + 1;
  }
  hunks.at(-1)?.trail.push(...gap.slice(0, CONTEXT));
  return hunks;
}

function diffOf(before: string, after: string) {
  const [old, now] = [linesOf(before), linesOf(after)];
  const rewrite = [
    { value: old, removed: true, added: false },
    { value: now, removed: false, added: true },
  ];
  // With a comparator the library skips a pass over all lines, which pays only for rewrites.
  return diffArrays(old, now, { maxEditLength: MAX_EDIT, comparator: Object.is }) ?? rewrite;
}

/** In unified format, without the file's header. */
export function patchOf(hunks: readonly Hunk[]): string {
  const lines = hunks.flatMap(({ lead, removed, added, trail, scopes, position }) => {
    const range = (line: number, changed: string[]) => {
      const count = lead.length + changed.length + trail.length;
      return `${count ? line : line - 1},${count}`;
    };
    const [from, to] = position();
    const marked = (mark: string, texts: string[]) => texts.map((text) => mark + text);
    const header = `@@ -${range(from, removed)} +${range(to, added)} @@ ${scopes.at(-1)?.trim() ?? ''}`.trimEnd();
    return [header, ...marked(' ', lead), ...marked('-', removed), ...marked('+', added), ...marked(' ', trail)];
  });
  return `${lines.join('\n')}\n`;
}

function linesOf(text: string): string[] {
  return text ? text.replace(/\n$/, '').split('\n') : [];
}

/** How many characters of whole lines the texts share at either end, less some context. Most edits leave little else. */
function commonEnds(a: string, b: string): { start: number; tail: number } {
  const shortest = Math.min(a.length, b.length);
  let start = longestRun(shortest, (from, to) => a.slice(from, to) === b.slice(from, to));
  const fromEnd = (text: string, from: number, to: number) => text.slice(text.length - to, text.length - from);
  let end = a.length - longestRun(shortest - start, (from, to) => fromEnd(a, from, to) === fromEnd(b, from, to));
  for (let line = 0; line <= CONTEXT; line++) {
    start = start > 1 ? a.lastIndexOf('\n', start - (line ? 2 : 1)) + 1 : 0;
    end = a.indexOf('\n', end) + 1 || a.length;
  }
  return { start, tail: a.length - end };
}

/** Bisects, so that the comparing is done by the engine and not a character at a time. */
function longestRun(limit: number, isSame: (from: number, to: number) => boolean): number {
  let [low, high] = [0, limit];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (isSame(low, middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Indentation shows nesting in nearly every language and format, with no parser. */
function scopesAbove(text: string, offset: number, lines: readonly string[]): string[] {
  const scopes: string[] = [];
  let depth = lines.find((line) => line.trim())?.search(/\S/) ?? 0;
  for (let end = offset - 1, reach = SCOPE_REACH; depth > 0 && end > 0 && reach > 0; reach--) {
    const start = text.lastIndexOf('\n', end - 1) + 1;
    const line = text.slice(start, end);
    const indent = line.search(/\S/);
    if (indent >= 0 && indent < depth && /^\s*[^\s)\]}>{]/.test(line)) {
      scopes.unshift(line);
      depth = indent;
    }
    end = start - 1;
  }
  return scopes;
}
