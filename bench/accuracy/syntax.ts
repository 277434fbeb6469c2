/// <reference types="native-tree-sitter" />
// One plain tree shape over oxc (JS, TS) and tree-sitter (the rest), and patterns to match against it.
import { createRequire } from 'node:module';
import { extname } from 'node:path';
import { parseSync } from 'oxc-parser';
import type Parser from 'tree-sitter';
import { present } from '../present.ts';

const require = createRequire(import.meta.url);
const NativeParser: typeof Parser = require('native-tree-sitter');
const GRAMMARS: Record<string, string> = {
  '.java': 'tree-sitter-java',
  '.py': 'tree-sitter-python',
  '.go': 'tree-sitter-go',
  '.rs': 'tree-sitter-rust',
  '.cs': 'tree-sitter-c-sharp',
  '.kt': '@tree-sitter-grammars/tree-sitter-kotlin',
};
const SCRIPT = /\.[cm]?[jt]sx?$/;

export interface Span {
  start: number;
  end: number;
}

/** How to parse a pattern: the `scaffold` has `$BODY` where statements go, in its first `block`. */
export interface Grammar {
  extension: string;
  scaffold: string;
  block: RegExp;
}

export type Holes = Record<string, string | undefined>;

export class Node {
  children: Node[] = [];

  constructor(
    readonly source: string,
    readonly type: string,
    public start: number,
    readonly end: number,
    private readonly outer?: Node,
    readonly role = '',
  ) {
    outer?.children.push(this);
  }

  get parent(): Node {
    return present(this.outer);
  }

  get root(): Node {
    return this.outer?.root ?? this;
  }

  get first(): Node {
    return present(this.children[0]);
  }

  get last(): Node {
    return present(this.children.at(-1));
  }

  get text() {
    return this.source.slice(this.start, this.end);
  }

  get next(): Node | undefined {
    return this.parent.children[this.parent.children.indexOf(this) + 1];
  }

  get ancestors(): Node[] {
    return this.outer ? [this.outer, ...this.outer.ancestors] : [];
  }

  /** A child that the grammar promises. */
  part(role: string): Node {
    return present(this.field(role));
  }

  field(role: string) {
    return this.children.find((child) => child.role === role);
  }

  /** This node and its descendants whose type matches, in source order. */
  find(type: RegExp, found: Node[] = []) {
    if (type.test(this.type)) found.push(this);
    for (const child of this.children) child.find(type, found);
    return found;
  }
}

export function parse(path: string, text: string): Node {
  if (SCRIPT.test(path)) return fromOxc(text, oxc(path, text).program);
  if (!path.endsWith('.rs')) return fromTreeSitter(text, treeSitter(path, text).walk());
  // Patterns match the arguments of an assertion, which the grammar reads only in a call.
  const asCalls = text.replace(/\b(assert(?:_eq|_ne)?)!\(/g, '$1_(');
  return withAttributes(fromTreeSitter(text, treeSitter(path, asCalls).walk()));
}

/** Makes Rust's attributes part of the item that they stand above. */
function withAttributes(root: Node): Node {
  for (const list of root.find(/^(source_file|declaration_list)$/)) {
    const isAttribute = ({ type }: Node) => type === 'attribute_item';
    for (const node of list.children.filter(isAttribute).reverse()) {
      const item = list.children.slice(list.children.indexOf(node)).find((other) => !isAttribute(other));
      if (item) item.start = node.start;
    }
    list.children = list.children.filter((node) => !isAttribute(node));
  }
  return root;
}

/** A file of a type that no parser here reads counts as valid. */
export function isValid(path: string, text: string): boolean {
  if (SCRIPT.test(path)) return oxc(path, text).errors.length === 0;
  if (GRAMMARS[extname(path)]) {
    const { rootNode } = treeSitter(path, text);
    // The grammar accepts an empty block, and Python does not.
    const blocks = path.endsWith('.py') ? rootNode.descendantsOfType('block') : [];
    return !rootNode.hasError && blocks.every(({ startIndex, endIndex }) => startIndex < endIndex);
  }
  try {
    if (path.endsWith('package.json')) JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function oxc(path: string, text: string) {
  return parseSync(path, text, { lang: /jsx?$/.test(path) ? 'jsx' : undefined, showSemanticErrors: true });
}

function treeSitter(path: string, text: string) {
  const parser = new NativeParser();
  parser.setLanguage(require(present(GRAMMARS[extname(path)])));
  return parser.parse(text, undefined, { bufferSize: text.length + 1 });
}

function fromOxc(text: string, raw: Span & { type: string }, parent?: Node, role?: string): Node {
  const node = new Node(text, raw.type, raw.start, raw.end, parent, role);
  for (const [key, value] of Object.entries(raw)) {
    for (const child of [value].flat()) if (isOxcNode(child)) fromOxc(text, child, node, key);
  }
  node.children.sort((a, b) => a.start - b.start);
  return node;
}

function isOxcNode(value: unknown): value is Span & { type: string } {
  return typeof value === 'object' && value !== null && 'type' in value;
}

function fromTreeSitter(text: string, cursor: Parser.TreeCursor, parent?: Node): Node {
  const node = new Node(text, cursor.nodeType, cursor.startIndex, cursor.endIndex, parent, cursor.currentFieldName);
  if (!cursor.gotoFirstChild()) return node;
  do {
    if (cursor.nodeIsNamed && !cursor.nodeType.endsWith('comment')) fromTreeSitter(text, cursor, node);
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return node;
}

export const NUMBER = /^[1-9]\d{0,8}$/;
export const STRING = /^(["'])[^"'\n]+\1$/;
const EMPTY = /^(null|undefined|None|nil|true|false|True|False|0|""|'')$/;

const isSubject = (text: string) => ![NUMBER, STRING, EMPTY].some((constant) => constant.test(text));

/** What each hole of a pattern accepts; any other letter accepts anything. */
const HOLES: Record<string, (text: string) => boolean> = {
  S: isSubject, // a subject: no constant
  E: (text) => !EMPTY.test(text), // an expected value that says more than "set" or "not set"
  N: (text) => NUMBER.test(text),
  Q: (text) => STRING.test(text),
  V: (text) => /^\w+$/.test(text) && isSubject(text), // a variable
};

/**
 * Matches statements with holes, such as `expect($S).toBe($E)`, against `first` and the statements after it.
 * Returns the text in each hole, and the span that matched.
 */
export function match(language: Grammar, pattern: string, first: Node) {
  const holes: Holes = {};
  let node: Node | undefined = first;
  let end = first.end;
  for (const part of compile(language, pattern)) {
    if (!node || !fits(part, node, holes)) return undefined;
    end = node.end;
    node = node.next;
  }
  return { holes, start: first.start, end };
}

const compiled = new Map<string, Node[]>();

function compile(language: Grammar, pattern: string): Node[] {
  const key = language.extension + pattern;
  if (!compiled.has(key)) {
    const text = language.scaffold.replace('$BODY', () => pattern.replaceAll('$', 'HOLE_'));
    compiled.set(key, present(parse(`pattern${language.extension}`, text).find(language.block)[0]).children);
  }
  return present(compiled.get(key));
}

function fits(pattern: Node, node: Node, holes: Holes): boolean {
  const name = /^HOLE_(\w)$/.exec(pattern.text)?.[1];
  if (name) {
    holes[name] ??= node.text;
    return holes[name] === node.text && (HOLES[name]?.(node.text) ?? true);
  }
  return (
    pattern.type === node.type &&
    pattern.children.length === node.children.length &&
    ownTokens(pattern) === ownTokens(node) &&
    pattern.children.every((child, index) => fits(child, present(node.children[index]), holes))
  );
}

function ownTokens({ source, start, end, children }: Node) {
  const gaps = [...children, { start: end }].map((child, i) =>
    source.slice(children[i - 1]?.end ?? start, child.start),
  );
  return gaps.join('').replace(/[\s,;]/g, '');
}
