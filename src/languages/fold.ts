import type { Tick } from '../core/check.ts';
import { groupBy } from '../core/collections.ts';
import type { Layout, Span, Unit } from './outline.ts';

export interface Folded {
  text: string;
  /** Where in `text` each run of units was taken out. */
  folds: number[];
}

/** A span, and how far it has moved in the new text; no `shift` if it is not there word for word. */
interface Match {
  span: Span;
  shift?: number;
  /** For a changed span, the innermost scope that holds it. */
  scope?: Span;
}

/** Characters that failed searches may scan, which keeps a rewritten file from taking quadratic time. */
const SEARCH_BUDGET = 20_000_000;
/** A comment line is taken as one word, since naming a unit there is no use of it. */
const WORD = /[\w$]+|\n[ \t]*(?:\/[/*]|[*#] ).*/g;

/**
 * Takes the units that a change cannot have affected out of both texts, so that an edit costs what it touched rather
 * than what the file holds. With `follow`, a unit also stays if it uses a changed one or is used by one that stays.
 */
export function fold(
  before: string,
  after: string,
  outline: readonly Span[],
  follow: boolean,
  tick: Tick,
  layout: Layout,
): [Folded, Folded] {
  const matches = matchSpans(before, after, outline);
  let folded = matches.filter(({ shift }) => shift !== undefined);
  const sidesWithout = (units: Match[]): [Folded, Folded] => [cut(before, units, false), cut(after, units, true)];
  let sides = sidesWithout(folded);
  if (follow) {
    const changed = matches.filter(({ span, shift }) => shift === undefined && span.name);
    const users = new Set(usersOf(newNames(sides, folded, before, layout), folded, before, tick));
    for (const [scope, units] of groupBy(changed, (match) => match.scope)) {
      const inSight = folded.filter(({ span }) => !scope || (span.start >= scope.start && span.end <= scope.end));
      const names = units.flatMap(({ span }) => namesFor(span));
      for (const user of usersOf(names, inSight, before, tick)) users.add(user);
    }
    folded = folded.filter((match) => !users.has(match));
    if (users.size > 0) sides = sidesWithout(folded);
  }
  if (!folded.some(({ span }) => span.name)) return sides;

  const named = groupBy(folded, ({ span }) => span.name);
  const [old, now] = sides.map(({ text }) => new Set(text.match(WORD))) as [Set<string>, Set<string>];
  // Outside tests only changed text can call for a unit: a duplicate of it, or an export that was taken off.
  const mentioned = [...old, ...now].filter((name) => follow || old.has(name) !== now.has(name));
  const used = reached(mentioned, named, (match) => (follow ? wordsOf(match, before) : []), tick);
  return used.size === 0 ? sides : sidesWithout(folded.filter((match) => !used.has(match)));
}

/** What the change defines beside the folded units. They may have used that name for something else. */
function newNames([old, now]: [Folded, Folded], folded: Match[], before: string, { unitOf, prose }: Layout): string[] {
  const known = new Set(old.text.split('\n'));
  const outermost = folded.reduce((least, { span }) => Math.min(least, indentAt(before, span.start)), Infinity);
  return now.text.split('\n').flatMap((line) => {
    const code = line.trimStart();
    const indent = line.length - code.length;
    if (indent > outermost || known.has(line) || code.search(prose) === 0) return [];
    return namesFor(unitOf(code, '', indent > 0 ? { isGroup: true } : undefined));
  });
}

/** The name by which other units may depend on one. */
const namesFor = (unit?: Unit) => (unit?.name && !unit.isTest ? [unit.name] : []);

const indentAt = (text: string, offset: number) => offset - text.lastIndexOf('\n', offset) - 1;

function wordsOf({ span }: Match, text: string): string[] {
  return text.slice(span.start, span.end).match(WORD) ?? [];
}

/** The units that some names lead to, directly or through the names that those lead on to. */
function reached(
  names: string[],
  unitsByName: ReadonlyMap<string | undefined, Match[]>,
  onward: (unit: Match) => string[],
  tick: Tick,
): Set<Match> {
  const units = new Set<Match>();
  const pending = new Set(names);
  for (const name of pending) {
    for (const unit of (unitsByName.get(name) ?? []).filter((each) => !units.has(each))) {
      tick();
      units.add(unit);
      for (const next of onward(unit)) pending.add(next);
    }
  }
  return units;
}

function matchSpans(before: string, after: string, outline: readonly Span[]): Match[] {
  const matches: Match[] = [];
  let searchFrom = 0;
  let budget = SEARCH_BUDGET;

  // The line above must match too, since it could be a new annotation or condition.
  const locate = (start: number, end: number, limit: number) => {
    const from = lineAbove(before, start);
    const to = before.indexOf('\n', end) + 1 || before.length;
    const at = budget > 0 ? after.indexOf(before.slice(from, to), searchFrom) : -1;
    if (at < 0) budget -= after.length - searchFrom;
    if (at < 0 || at >= limit || (from === 0 && at > 0)) return undefined;
    if (continues(after, at + to - from, indentAt(before, start))) return undefined;
    searchFrom = at + 1;
    return at - from;
  };

  // A member that is found under another group has moved, and may no longer run as it did.
  const endOf = (group: Span, siblings: readonly Span[], limit: number) => {
    const headerOf = ({ start }: Span) => lineAround(before, start);
    const header = after.indexOf(headerOf(group), searchFrom);
    if (header >= 0 && header < limit) searchFrom = Math.max(searchFrom, header - 1);
    const index = siblings.indexOf(group);
    let rest = after.slice(searchFrom + 2, limit);
    for (const other of [...siblings.slice(index + 1), ...siblings.slice(0, index)]) {
      const at = other.members && budget > 0 ? rest.indexOf(headerOf(other)) : -1;
      budget -= other.members ? rest.length : 0;
      if (at >= 0) rest = rest.slice(0, at);
    }
    return searchFrom + 2 + rest.length;
  };

  let foldedTo = 0;
  const visit = (span: Span, siblings: readonly Span[], limit: number, scope?: Span) => {
    const shift = locate(span.start, span.end, limit);
    if (shift !== undefined && span.start + shift >= foldedTo) {
      foldedTo = span.end + shift;
      matches.push({ span, shift });
      return;
    }
    const { name, members = [] } = span;
    // A class that is declared differently may mean something else for every member.
    const declaration = name ? lineAround(before, before.indexOf(`class ${name}`, span.start)) : '';
    if (members.length === 0 || !after.includes(declaration, searchFrom)) {
      matches.push({ span, scope });
      return;
    }
    const first = matches.length;
    const end = endOf(span, siblings, limit);
    for (const member of members) visit(member, members, end, span.isScope ? span : scope);
    // One member stays, to show what the change to its group means for them all.
    if (matches.slice(first).every((match) => match.shift !== undefined)) matches.pop();
  };
  for (const span of outline) visit(span, outline, after.length);
  return matches;
}

function usersOf(changed: string[], folded: Match[], before: string, tick: Tick): Match[] {
  if (changed.length === 0) return [];
  // Most edits are to a test that nothing names, and are spared the index.
  const uses = new RegExp(`(?<![\\w$])(?:${changed.join('|').replaceAll('$', '\\$')})(?![\\w$])`);
  if (!folded.some(({ span }) => uses.test(before.slice(span.start, span.end)))) return [];
  const usersByName = new Map<string, Match[]>();
  for (const match of folded) {
    tick();
    for (const word of new Set(wordsOf(match, before))) {
      const known = usersByName.get(word);
      if (known) known.push(match);
      else usersByName.set(word, [match]);
    }
  }
  return [...reached(changed, usersByName, ({ span }) => namesFor(span), tick)];
}

function cut(text: string, folded: readonly Match[], shifted: boolean): Folded {
  const result: Folded = { text: '', folds: [] };
  let copiedTo = 0;
  for (const { span, shift = 0 } of folded) {
    const [start, end] = shifted ? [span.start + shift, span.end + shift] : [span.start, span.end];
    const kept = text.slice(copiedTo, start);
    result.text += kept;
    if (result.folds.length === 0 || kept.trim()) result.folds.push(result.text.length);
    result.text += '\n'.repeat(span.breaks);
    copiedTo = end;
  }
  result.text += text.slice(copiedTo);
  return result;
}

/** The offset of the line break before the last line of code above `offset`. */
function lineAbove(text: string, offset: number): number {
  let at = text.lastIndexOf('\n', offset);
  while (at > 0 && text.charCodeAt(at) <= 32) at--;
  return at <= 0 ? 0 : Math.max(0, text.lastIndexOf('\n', at));
}

/** Whether the code at `offset` could carry on a unit that was indented so far: a chained call, or Python's next statement. */
function continues(text: string, offset: number, indent: number): boolean {
  let at = offset;
  while (text.charCodeAt(at) <= 32) at++;
  if (at >= text.length) return false;
  const lineStart = text.lastIndexOf('\n', at) + 1;
  // After the end of a member, a square bracket opens the attribute of the next.
  const openers = '};'.includes(text.charAt(offset - 2)) ? '.(' : '.([';
  return lineStart < offset || at - lineStart > indent || openers.includes(text.charAt(at));
}

function lineAround(text: string, offset: number): string {
  return text.slice(text.lastIndexOf('\n', offset) + 1, text.indexOf('\n', offset) + 1);
}
