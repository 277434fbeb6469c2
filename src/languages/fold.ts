import type { Unit } from './language.ts';

/** A unit as offsets into the baseline: plain data, so that it can be cached. */
export interface Span {
  start: number;
  end: number;
  name?: string;
  members?: Span[];
}

export interface Folded {
  text: string;
  /** Where in `text` each run of units was taken out. */
  folds: number[];
}

/** A span, and how far it has moved in the new text; no `shift` if it is not there word for word. */
interface Match {
  span: Span;
  shift?: number;
}

/** Characters that failed searches may scan, which keeps a rewritten file from taking quadratic time. */
const SEARCH_BUDGET = 20_000_000;
const WORD = /[\w$]+/g;

export function spansOf(units: readonly Unit[]): Span[] {
  return units.map(({ node, name, members }) => ({
    start: node.start,
    end: node.end,
    name,
    members: members && spansOf(members),
  }));
}

/**
 * Takes the units that a change cannot have affected out of both texts, so that an edit costs what it touched rather
 * than what the file holds. With `follow`, a unit also stays if it uses a changed one or is used by one that stays.
 */
export function fold(before: string, after: string, outline: readonly Span[], follow: boolean): [Folded, Folded] {
  const matches = matchSpans(before, after, outline);
  let folded = matches.filter(({ shift }) => shift !== undefined);
  if (follow) {
    const changed = matches.flatMap(({ span, shift }) => (shift === undefined && span.name) || []);
    folded = withoutUsers(folded, changed, before);
  }
  for (;;) {
    const sides: [Folded, Folded] = [cut(before, folded, false), cut(after, folded, true)];
    if (!folded.some(({ span }) => span.name)) return sides;
    // Outside tests only new text can call for a unit, as a duplicate of it does.
    const [old, now] = sides.map(({ text }) => new Set(text.match(WORD))) as [Set<string>, Set<string>];
    const isWanted = (name: string) => (follow ? old.has(name) || now.has(name) : now.has(name) && !old.has(name));
    const remaining = folded.filter(({ span }) => !span.name || !isWanted(span.name));
    if (remaining.length === folded.length) return sides;
    folded = remaining;
  }
}

function matchSpans(before: string, after: string, outline: readonly Span[]): Match[] {
  const matches: Match[] = [];
  let searchFrom = 0;
  let budget = SEARCH_BUDGET;

  // The neighbouring lines must match too: they could hold a new annotation, condition or last statement.
  const locate = (start: number, end: number) => {
    const from = lineBefore(before, start);
    const to = lineAfter(before, end);
    const at = budget > 0 ? after.indexOf(before.slice(from, to), searchFrom) : -1;
    if (at < 0) budget -= after.length - searchFrom;
    const sameEdges = (from > 0 || at === 0) && (to < before.length || at + to - from === after.length);
    if (at < 0 || !sameEdges) return undefined;
    searchFrom = at + 1;
    return at - from;
  };

  let foldedTo = 0;
  const visit = (span: Span) => {
    const shift = locate(span.start, span.end);
    if (shift !== undefined && span.start + shift >= foldedTo) {
      foldedTo = span.end + shift;
      matches.push({ span, shift });
      return;
    }
    const first = span.members?.[0];
    const header = first ? before.slice(lineBefore(before, span.start), before.indexOf('\n', span.start) + 1) : '';
    // A group whose header changed may mean something else for every member.
    if (first && after.includes(header, searchFrom)) span.members?.forEach(visit);
    else matches.push({ span });
  };
  outline.forEach(visit);
  return matches;
}

function withoutUsers(folded: Match[], changed: string[], before: string): Match[] {
  if (changed.length === 0) return folded;
  const uses = new RegExp(`\\b(?:${changed.map((name) => name.replace(/\W/g, '\\$&')).join('|')})\\b`);
  const users = new Set(folded.filter(({ span }) => uses.test(before.slice(span.start, span.end))));
  const names = [...users].flatMap(({ span }) => span.name ?? []);
  return withoutUsers(
    folded.filter((match) => !users.has(match)),
    names,
    before,
  );
}

function cut(text: string, folded: readonly Match[], shifted: boolean): Folded {
  const result: Folded = { text: '', folds: [] };
  let copiedTo = 0;
  for (const { span, shift = 0 } of folded) {
    const [start, end] = shifted ? [span.start + shift, span.end + shift] : [span.start, span.end];
    const kept = text.slice(copiedTo, start);
    result.text += kept;
    if (result.folds.length === 0 || kept.trim()) result.folds.push(result.text.length);
    result.text += text.slice(start, end).replace(/[^\n]+/g, '');
    copiedTo = end;
  }
  result.text += text.slice(copiedTo);
  return result;
}

/** The offset of the line break before the last line of code above `offset`. */
function lineBefore(text: string, offset: number): number {
  let at = text.lastIndexOf('\n', offset);
  while (at > 0 && text.charCodeAt(at) <= 32) at--;
  return at <= 0 ? 0 : Math.max(0, text.lastIndexOf('\n', at));
}

/** The offset just past the first line of code below `offset`. */
function lineAfter(text: string, offset: number): number {
  let at = text.indexOf('\n', offset);
  if (at < 0) return text.length;
  while (at < text.length && text.charCodeAt(at) <= 32) at++;
  return text.indexOf('\n', at) + 1 || text.length;
}
