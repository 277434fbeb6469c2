/** A test, function or group of them that may be folded away while a change leaves it alone. Plain data, to be cached. */
export interface Span extends Unit {
  start: number;
  end: number;
  /** How many line breaks it holds. */
  breaks: number;
  members?: Span[];
}

export interface Unit {
  /** What other code calls it. A unit stays unfolded while unfolded code mentions its name. */
  name?: string;
  isGroup?: boolean;
  /** A group outside which the names of its members mean nothing. */
  isScope?: boolean;
  /** A change to a test is judged where it is, so those that share a word with its name stay folded. */
  isTest?: boolean;
}

/** How a language lays out its units. */
export interface Layout {
  /** Matches a comment, a string that may run over several lines, and whatever could be taken for their start. */
  prose: RegExp;
  /** Whether a match of `prose` may be something else, given the code before it on its line. */
  isDoubtful?(found: string, lead: string): boolean;
  /** How an annotation starts. Default: `@`. */
  annotation?: string;
  /** A word with which a statement may go on at its own indentation. */
  continuation?: string;
  /** The unit that a statement is, if any, from its first line after any annotations. */
  unitOf(line: string, annotations: string, group: Unit | undefined): Unit | undefined;
}

interface Statement {
  start: number;
  /** Where it goes on after its annotations. */
  head: number;
  end: number;
}

const SHORT_STRING = /"[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"?|'[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*'?/;

/**
 * Finds a file's units by their indentation, at a fraction of the cost of parsing it. Code that is laid out otherwise
 * yields fewer units, and more of it is parsed.
 */
export function outline(text: string, layout: Layout): Span[] {
  const bare = withoutProse(text, layout);
  if (bare === undefined) return [];

  const spansIn = (from: number, to: number, indent: number, group?: Unit): Span[] =>
    statementsIn(bare.slice(0, to), from, indent, layout).flatMap(({ start, head, end }) => {
      const code = bare.slice(head, end);
      const unit = layout.unitOf(code.split('\n', 1)[0] ?? '', bare.slice(start, head), group);
      if (!unit) return [];
      const body = unit.isGroup ? bodyOf(code, indent) : undefined;
      const members = body && spansIn(head + body.start, end, body.indent, unit);
      // It was cut short, or has a bracket in JSX text, which says nothing against its members.
      if (count(code, '{') !== count(code, '}') || count(code, '(') !== count(code, ')')) return members ?? [];
      return { ...unit, start, end, breaks: count(text.slice(start, end), '\n'), members };
    });
  return spansIn(0, text.length, 0);
}

/**
 * The text at the same offsets, but with nothing in a string or comment that could be taken for a line or a bracket.
 * Nothing if it takes a parser to tell: one misread quote turns all code after it into a string, and strings into code.
 */
function withoutProse(text: string, { prose, isDoubtful }: Layout): string | undefined {
  let bare = '';
  let lead = '';
  for (const { 0: found, index } of text.matchAll(new RegExp(`${prose.source}|${SHORT_STRING.source}`, 'g'))) {
    const code = text.slice(bare.length, index);
    const lineStart = code.lastIndexOf('\n') + 1;
    lead = lineStart > 0 ? code.slice(lineStart) : lead + code;
    if (isDoubtful?.(found, lead)) return undefined;
    lead += '_';
    const opening = found.slice(0, 2).replace(/[\n{}()]/, '_');
    bare += code + opening.padEnd(found.length, '_');
  }
  return bare + text.slice(bare.length);
}

function bodyOf(group: string, outerIndent: number): { start: number; indent: number } | undefined {
  const opening = /[{:]\n+([ \t]+)\S/.exec(group);
  const indent = opening?.[1]?.length ?? 0;
  return opening && indent > outerIndent ? { start: opening.index + 1, indent } : undefined;
}

function statementsIn(text: string, from: number, indent: number, layout: Layout): Statement[] {
  const { annotation = '@', continuation } = layout;
  const goesOn = (at: number) =>
    ')]}{.>'.includes(text.charAt(at)) || (continuation && text.startsWith(continuation, at));
  const statements: Statement[] = [];
  const shallowLine = new RegExp(`^[ \\t]{0,${indent}}(?!\\s|//|#(?!!?\\[)|$)`, 'gm');
  let open: Statement | undefined;
  let isAnnotated = false;

  shallowLine.lastIndex = from;
  for (const { 0: lead, index } of text.matchAll(shallowLine)) {
    const at = index + lead.length;
    const isAligned = lead.length === indent;
    if (isAligned && goesOn(at)) continue;
    const end = text.slice(0, at).trimEnd().length;
    const followsAnnotation = isAnnotated && isAligned && !'};'.includes(text.charAt(end - 1));
    isAnnotated = text.startsWith(annotation, at);
    if (open && followsAnnotation) {
      open.head = at;
      continue;
    }
    if (open) open.end = end;
    open = undefined;
    if (!isAligned) continue;
    open = { start: at, head: at, end: text.trimEnd().length };
    statements.push(open);
  }
  return statements;
}

function count(text: string, part: string): number {
  let found = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) found++;
  return found;
}
