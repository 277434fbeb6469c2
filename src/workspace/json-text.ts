import { createScanner, type JSONPath, type Node, parseTree } from 'jsonc-parser';

// jsonc-parser's own `modify` reformats the lines next to an edit. These edits touch only what they add or remove.

/** Sets a value, making the objects that lead to it. An index past the end of an array appends. */
export function withValue(text: string, path: JSONPath, value: unknown): string {
  const node = nodeAt(text, path);
  if (node) return splice(text, node.offset, endOf(node), spell(text, value, marginOf(text, node)));
  const [key, parentPath] = [path.at(-1), path.slice(0, -1)];
  const parent = nodeAt(text, parentPath);
  if (typeof key === 'number' && parent?.type === 'array') return withMember(text, parent, '', value);
  if (typeof key === 'string' && parent?.type === 'object') {
    return withMember(text, parent, `${JSON.stringify(key)}: `, value);
  }
  return withValue(text, parentPath, typeof key === 'string' ? { [key]: value } : [value]);
}

export function withoutValue(text: string, path: JSONPath): string {
  const node = nodeAt(text, path);
  const member = node?.parent?.type === 'property' ? node.parent : node;
  const container = member?.parent;
  if (!member || !container?.children) return text;
  const index = container.children.indexOf(member);
  const [previous, next] = [container.children[index - 1], container.children[index + 1]];
  if (next) {
    const comma = commaAfter(text, member);
    const gap = text.slice(comma + 1).search(/\S/);
    return splice(text, member.offset, comma + 1 + gap, '');
  }
  // A member that shares its line with the closing bracket leaves its line break, which may end a comment.
  const start = text.slice(0, member.offset).trimEnd().length;
  const keepsBreak = text.slice(start, member.offset).includes('\n') && /^[ \t]*[\]}]/.test(text.slice(endOf(member)));
  const rest = splice(text, keepsBreak ? member.offset : start, endOf(member), '');
  if (previous) return splice(rest, commaAfter(text, previous), commaAfter(text, previous) + 1, '');
  const closer = endOf(container) - 1 - (text.length - rest.length);
  return rest.slice(container.offset + 1, closer).trim() ? rest : splice(rest, container.offset + 1, closer, '');
}

function withMember(text: string, container: Node, label: string, value: unknown): string {
  const last = container.children?.at(-1);
  const closer = endOf(container) - 1;
  const contentEnd = text.slice(0, closer).trimEnd().length;
  const inline = last && !text.slice(container.offset, closer).includes('\n');
  if (inline) return splice(text, endOf(last), endOf(last), `, ${label}${JSON.stringify(value)}`);
  const outer = marginOf(text, container);
  const margin = last ? marginOf(text, last) : outer + indentOf(text);
  const member = lineEndOf(text) + margin + label + spell(text, value, margin);
  if (!last) return splice(text, contentEnd, closer, member + lineEndOf(text) + outer);
  // The comma goes before a trailing comment, and the member after it.
  return splice(splice(text, contentEnd, contentEnd, member), endOf(last), endOf(last), ',');
}

function nodeAt(text: string, path: JSONPath): Node | undefined {
  let node = parseTree(text);
  for (const key of path) {
    if (typeof key === 'number') node = node?.type === 'array' ? node.children?.[key] : undefined;
    else if (node?.type !== 'object') return undefined;
    // Of two equal keys, a reader sees the last.
    else node = node.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
  }
  return node;
}

function spell(text: string, value: unknown, margin: string): string {
  return JSON.stringify(value, null, indentOf(text)).replaceAll('\n', lineEndOf(text) + margin);
}

function commaAfter(text: string, node: Node): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return scanner.getTokenOffset();
}

function marginOf(text: string, node: Node): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', node.offset) + 1))?.[0] ?? '';
}

function indentOf(text: string): string {
  return /\n([ \t]+)"/.exec(text)?.[1] ?? '  ';
}

function lineEndOf(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function splice(text: string, start: number, end: number, insertion: string): string {
  return text.slice(0, start) + insertion + text.slice(end);
}
