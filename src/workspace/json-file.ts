import { type JSONPath, type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { UserError } from '../core/errors.ts';
import { lineFinder } from '../core/text.ts';
import { withoutValue, withValue } from './json-text.ts';
import { readUserFile, writeUserFile } from './user-file.ts';

/** A person's JSON file, edited in place: whatever is not edited keeps its bytes. Nothing is written before `save`. */
export interface JsonFile {
  readonly existed: boolean;
  /** The value at a path, with the edits so far. The empty path is the whole object. */
  get(path: JSONPath): unknown;
  /** Makes the objects that lead to the path, in place of anything else that is there. An equal value is no edit. */
  set(path: JSONPath, value: unknown): void;
  /** Adds to the array at a path, making it if need be. */
  append(path: JSONPath, value: unknown): void;
  remove(path: JSONPath): void;
  changed(): boolean;
  /** Whether it holds nothing, not even a comment. */
  isEmpty(): boolean;
  /** Returns whether there was anything to write. */
  save(): boolean;
}

export interface JsonOptions {
  /** What messages call the file. */
  name?: string;
  /** Whether the file's own reader accepts comments. */
  comments?: boolean;
}

/** A missing or blank file reads as `{}`. Throws `UserError`, with line and column, unless it holds a JSON object. */
export function openJson(path: string, { name = path, comments = false }: JsonOptions = {}): JsonFile {
  const saved = readUserFile(path, name);
  const bom = saved?.startsWith('\uFEFF') ? '\uFEFF' : '';
  let original = saved?.trim() ? saved.slice(bom.length) : '{}\n';
  let text = original;
  refuseUnlessObject(text, name, comments);

  const get = (at: JSONPath) => at.reduce(childOf, parse(text));
  return {
    existed: saved !== undefined,
    get,
    set(at, value) {
      if (JSON.stringify(get(at)) !== JSON.stringify(value)) text = withValue(text, at, value);
    },
    append(at, value) {
      text = withValue(text, [...at, Number.POSITIVE_INFINITY], value);
    },
    remove(at) {
      text = withoutValue(text, at);
    },
    changed: () => text !== original,
    isEmpty: () => text.trim() === '{}',
    save() {
      if (text === original) return false;
      writeUserFile(path, bom + text, name);
      original = text;
      return true;
    },
  };
}

function childOf(parent: unknown, key: string | number): unknown {
  return typeof parent === 'object' && parent && Object.hasOwn(parent, key) ? Reflect.get(parent, key) : undefined;
}

function refuseUnlessObject(text: string, name: string, comments: boolean): void {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { disallowComments: !comments });
  const [error] = errors;
  if (error) {
    const column = error.offset - text.slice(0, error.offset).lastIndexOf('\n');
    throw new UserError(
      `${name}:${lineFinder(text)(error.offset)}:${column}: not valid JSON (${causeOf(error, text)})`,
    );
  }
  if (typeof value !== 'object' || !value || Array.isArray(value)) {
    throw new UserError(`${name}:1:1: expected a JSON object`);
  }
}

function causeOf({ error, offset }: ParseError, text: string): string {
  const code = printParseErrorCode(error);
  if (code === 'InvalidCommentToken') return 'comments are not allowed';
  const closes = text[offset] === '}' || text[offset] === ']';
  if (closes && text.slice(0, offset).trimEnd().endsWith(',')) return 'a trailing comma before this bracket';
  return code.replace(/\B[A-Z]/g, ' $&').toLowerCase();
}
