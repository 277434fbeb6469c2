import { isDeepStrictEqual } from 'node:util';
import { isCollection, isNode, isScalar, type Node, parseDocument, stringify } from 'yaml';
import { insertLines } from './plan.ts';

/**
 * Adds an item to the list at `path`, or a key to the map there, making whatever leads to it. Every other line keeps
 * its bytes, which printing the document anew would not. Nothing, if the text has a form that this cannot extend.
 */
export function withYaml(text: string, path: readonly string[], addition: object): string | undefined {
  const document = parseDocument(text);
  if (document.errors.length > 0) return undefined;
  let depth = path.length;
  const nodeAt = () => (depth > 0 ? document.getIn(path.slice(0, depth), true) : document.contents);
  while (depth > 0 && nodeAt() === undefined) depth--;
  const node = nodeAt();
  const value = path.slice(depth).reduceRight((inner, key) => ({ [key]: inner }), addition);
  const indent = /^ +(?=[\w-])/m.exec(text)?.[0].length ?? 2;
  const lines = stringify(value, { indent: Array.isArray(addition) ? 2 : indent, lineWidth: 0 })
    .trimEnd()
    .split('\n');

  const edited = isNode(node) ? extended(text, node, lines, indent) : insertLines(text, text.length, lines);
  const result = parseDocument(edited);
  const old = isNode(node) ? node.toJS(document) : undefined;
  const expected = Array.isArray(value) ? [...(old ?? []), ...value] : { ...old, ...value };
  const actual = path
    .slice(0, depth)
    .reduce((inner, key) => inner?.[key], result.errors.length > 0 ? undefined : result.toJS());
  return isDeepStrictEqual(actual, expected) ? edited : undefined;
}

function extended(text: string, node: Node, lines: string[], indent: number): string {
  const [start = 0, end = 0] = node.range ?? [];
  const lineStart = text.lastIndexOf('\n', start - 1) + 1;
  const indented = (columns: number) => lines.map((line) => ' '.repeat(columns) + line);
  const lineEnd = (source: string, offset: number) => source.indexOf('\n', offset) + 1 || source.length;
  const isEmpty = isScalar(node) ? node.value === null : isCollection(node) && node.items.length === 0;
  if (!isEmpty) {
    const column = text.slice(lineStart, start).replace('\uFEFF', '').length;
    return insertLines(text, lineEnd(text, text.slice(0, end).trimEnd().length), indented(column));
  }
  // An empty `[]`, `{}` or nothing at all, after a key.
  const rest = text.slice(0, start).trimEnd() + text.slice(end);
  return insertLines(rest, lineEnd(rest, lineStart), indented(text.slice(lineStart).search(/\S/) + indent));
}
