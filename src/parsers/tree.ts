import type { Tick } from '../core/check.ts';
import { firstIndex } from '../core/collections.ts';
import { lazy } from '../core/lazy.ts';
import type { NodeNames, SyntaxNode, SyntaxTree } from '../core/syntax.ts';
import { lineFinder } from '../core/text.ts';

/** What the native and the wasm cursor have in common. Native node objects cost several times as much. */
export interface Cursor {
  readonly nodeTypeId: number;
  readonly nodeType: string;
  readonly nodeIsNamed: boolean;
  readonly startIndex: number;
  readonly endIndex: number;
  readonly currentFieldId: number | undefined;
  readonly currentFieldName: string | null | undefined;
  readonly currentDescendantIndex: number;
  gotoDescendant(index: number): void;
  gotoFirstChild(): boolean;
  gotoNextSibling(): boolean;
}

export interface RawTree {
  cursor: Cursor;
  hasError: boolean;
}

/** Returns nothing if parsing took longer than the limit. */
export type Parse = (text: string, limitMs: number) => RawTree | undefined;

interface Kind {
  type: string;
  significant: boolean;
}

interface Walk {
  cursor: Cursor;
  text: string;
  lineAt(offset: number): number;
  tick: Tick;
  names?: NodeNames;
  /** Names by id, because a string costs more to fetch from the parser than a number. */
  kinds: Map<number, Kind>;
  fieldNames: Map<number, string | undefined>;
}

export function syntaxTree({ cursor, hasError }: RawTree, text: string, tick: Tick, names?: NodeNames): SyntaxTree {
  const lineAt = lineFinder(text);
  const root = new Node({ cursor, text, lineAt, tick, names, kinds: new Map(), fieldNames: new Map() });
  const isRejected = (node: SyntaxNode) => node.type === 'ERROR' || (node.start === node.end && node !== root);
  return { root, rejected: lazy(() => (hasError ? search([root], isRejected, false) : [])) };
}

function search(from: readonly SyntaxNode[], wanted: (node: SyntaxNode) => boolean, nested: boolean): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  const pending = from.toReversed();
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (wanted(node)) {
      found.push(node);
      if (!nested) continue;
    }
    const { parts } = node;
    for (let index = parts.length - 1; index >= 0; index--) pending.push(parts[index] as SyntaxNode);
  }
  return found;
}

class Node implements SyntaxNode {
  type: string;
  readonly start: number;
  readonly end: number;
  readonly parent: Node | undefined;
  fieldName: string | undefined;
  readonly #walk: Walk;
  readonly #index: number;
  readonly #significant: boolean;
  #parts: Node[] | undefined;
  #children: Node[] | undefined;

  /** Copies the node that the cursor is on. */
  constructor(walk: Walk, parent?: Node) {
    const { cursor, kinds, fieldNames } = walk;
    const { nodeTypeId, currentFieldId = 0 } = cursor;
    let kind = kinds.get(nodeTypeId);
    if (!kind) {
      const type = cursor.nodeType;
      kind = { type, significant: cursor.nodeIsNamed && !type.endsWith('comment') };
      kinds.set(nodeTypeId, kind);
    }
    if (!fieldNames.has(currentFieldId)) fieldNames.set(currentFieldId, cursor.currentFieldName ?? undefined);
    this.type = kind.type;
    this.start = cursor.startIndex;
    this.end = cursor.endIndex;
    this.parent = parent;
    this.fieldName = fieldNames.get(currentFieldId);
    this.#walk = walk;
    this.#index = cursor.currentDescendantIndex;
    this.#significant = kind.significant;
  }

  get text(): string {
    return this.#walk.text.slice(this.start, this.end);
  }

  get line(): number {
    return this.#walk.lineAt(this.start);
  }

  get parts(): Node[] {
    if (this.#parts) return this.#parts;
    const { names } = this.#walk;
    const parts = this.#read(this.#index);
    this.#parts = names ? this.#renamed(parts, names) : parts;
    return this.#parts;
  }

  /** The children of the parser's node at this index, as this node's own. */
  #read(index: number): Node[] {
    const { cursor, tick } = this.#walk;
    const parts: Node[] = [];
    tick();
    cursor.gotoDescendant(index);
    for (let more = cursor.gotoFirstChild(); more; more = cursor.gotoNextSibling()) {
      parts.push(new Node(this.#walk, this));
    }
    return parts;
  }

  #renamed(parts: readonly Node[], names: NodeNames): Node[] {
    return parts.flatMap((part, index) => {
      if (!part.#significant) return part;
      part.fieldName ??= names.fieldOf?.(part, this, parts[index - 1]);
      const inner = names.isWrapper?.(part) ? this.#read(part.#index) : [part];
      for (const node of inner.filter((each) => each.#significant)) {
        node.type = names.typeOf?.(node) ?? node.type;
        node.fieldName = part.fieldName;
      }
      return inner;
    });
  }

  get children(): Node[] {
    this.#children ??= this.parts.filter((part) => part.#significant);
    return this.#children;
  }

  field(name: string): Node | undefined {
    return this.parts.find((part) => part.fieldName === name);
  }

  fields(name: string): Node[] {
    return this.parts.filter((part) => part.fieldName === name);
  }

  at(offset: number): Node {
    const { parts } = this;
    this.#walk.tick();
    const part = parts[firstIndex(parts.length, (index) => offset < (parts[index]?.end ?? 0))];
    if (!part || part.start > offset) return this;
    // Some grammars take a comment apart.
    return part.type.endsWith('comment') ? part : part.at(offset);
  }

  find(...types: string[]): SyntaxNode[] {
    return search(this.parts, (node) => types.includes(node.type), true);
  }
}
