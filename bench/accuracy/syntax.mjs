// One plain tree shape over oxc (JS, TS) and tree-sitter (the rest), and patterns to match against it.
import { createRequire } from 'node:module';
import { extname } from 'node:path';
import { parseSync } from 'oxc-parser';

const require = createRequire(import.meta.url);
const GRAMMARS = { '.java': 'tree-sitter-java', '.py': 'tree-sitter-python', '.go': 'tree-sitter-go' };
const SCRIPT = /\.[cm]?[jt]sx?$/;

class Node {
  children = [];

  constructor(source, type, start, end, parent, role) {
    Object.assign(this, { source, type, start, end, parent, role });
    parent?.children.push(this);
  }

  get text() {
    return this.source.slice(this.start, this.end);
  }

  get next() {
    return this.parent.children[this.parent.children.indexOf(this) + 1];
  }

  get ancestors() {
    return this.parent ? [this.parent, ...this.parent.ancestors] : [];
  }

  field(role) {
    return this.children.find((child) => child.role === role);
  }

  /** This node and its descendants whose type matches, in source order. */
  find(type, found = []) {
    if (type.test(this.type)) found.push(this);
    for (const child of this.children) child.find(type, found);
    return found;
  }
}

export function parse(path, text) {
  if (SCRIPT.test(path)) return fromOxc(text, oxc(path, text).program);
  return fromTreeSitter(text, treeSitter(path, text).walk());
}

/** A file of a type that no parser here reads counts as valid. */
export function isValid(path, text) {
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

function oxc(path, text) {
  return parseSync(path, text, { lang: /jsx?$/.test(path) ? 'jsx' : undefined, showSemanticErrors: true });
}

function treeSitter(path, text) {
  const parser = new (require('tree-sitter'))();
  parser.setLanguage(require(GRAMMARS[extname(path)]));
  return parser.parse(text, undefined, { bufferSize: text.length + 1 });
}

function fromOxc(text, raw, parent, role) {
  const node = new Node(text, raw.type, raw.start, raw.end, parent, role);
  for (const [key, value] of Object.entries(raw)) {
    for (const child of [value].flat()) if (child?.type) fromOxc(text, child, node, key);
  }
  node.children.sort((a, b) => a.start - b.start);
  return node;
}

function fromTreeSitter(text, cursor, parent) {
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

/** What each hole of a pattern accepts; any other letter accepts anything. */
const HOLES = {
  S: (text) => ![NUMBER, STRING, EMPTY].some((constant) => constant.test(text)), // a subject: no constant
  E: (text) => !EMPTY.test(text), // an expected value that says more than "set" or "not set"
  N: (text) => NUMBER.test(text),
  Q: (text) => STRING.test(text),
  V: (text) => /^\w+$/.test(text) && HOLES.S(text), // a variable
};

/**
 * Matches statements with holes, such as `expect($S).toBe($E)`, against `first` and the statements after it.
 * Returns the text in each hole, and the span that matched.
 */
export function match(language, pattern, first) {
  const holes = {};
  let node = first;
  let end;
  for (const part of compile(language, pattern)) {
    if (!node || !fits(part, node, holes)) return undefined;
    end = node.end;
    node = node.next;
  }
  return { holes, start: first.start, end };
}

const compiled = new Map();

function compile(language, pattern) {
  const key = language.extension + pattern;
  if (!compiled.has(key)) {
    const text = language.scaffold.replace('$BODY', () => pattern.replaceAll('$', 'HOLE_'));
    compiled.set(key, parse(`pattern${language.extension}`, text).find(language.block)[0].children);
  }
  return compiled.get(key);
}

function fits(pattern, node, holes) {
  const name = /^HOLE_(\w)$/.exec(pattern.text)?.[1];
  if (name) {
    holes[name] ??= node.text;
    return holes[name] === node.text && (HOLES[name]?.(node.text) ?? true);
  }
  return (
    pattern.type === node.type &&
    pattern.children.length === node.children.length &&
    ownTokens(pattern) === ownTokens(node) &&
    pattern.children.every((child, index) => fits(child, node.children[index], holes))
  );
}

function ownTokens({ source, start, end, children }) {
  const gaps = [...children, { start: end }].map((child, i) =>
    source.slice(children[i - 1]?.end ?? start, child.start),
  );
  return gaps.join('').replace(/[\s,;]/g, '');
}
