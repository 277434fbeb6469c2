import type { SyntaxNode } from '../../core/syntax.ts';
import type { Source } from '../language.ts';
import { functionAround } from './functions.ts';
import { closest, isWrittenOut } from './nodes.ts';
import type { CodeTable } from './table.ts';

/** What follows a name that is given a value. The group is the start of a literal. */
const ASSIGNS = /(?:: [^=\n(){]{1,60})? ?[-+*/|:]?=(?![=>])\s*([-\d"'`[({A-Z]|new |map\[)?|\+\+|--/y;

/** The written-out value that a name stands for, if its file gives it one and never changes it. Else the node itself. */
export function valueBehind(node: SyntaxNode, source: Source, table: CodeTable): SyntaxNode {
  const offset = node.type === 'identifier' ? onlyAssignmentTo(node.text, source) : undefined;
  if (offset === undefined) return node;
  const name = source.tree().root.at(offset);
  const holder = closest(name, ({ type }) => table.nodes.variables.includes(type));
  const value = holder?.children.at(-1);
  if (!holder || !value || holder.start !== name.start || !isWrittenOut(value)) return node;
  // A local variable may be a counter or a list that is filled later.
  const isLocal = functionAround(holder, table) && !/^(?:const|final) /.test(holder.parent?.text ?? '');
  return isLocal && node.text !== node.text.toUpperCase() ? node : value;
}

/** Where the one assignment to a name starts, if it may be of a literal. This takes no tree. */
export function onlyAssignmentTo(name: string, { folded }: Source): number | undefined {
  const offsets: number[] = [];
  let isLiteral = false;
  for (let at = folded.indexOf(name); at >= 0 && offsets.length < 2; at = folded.indexOf(name, at + 1)) {
    ASSIGNS.lastIndex = at + name.length;
    const match = /[\w$]/.test(folded[at - 1] ?? '') ? null : ASSIGNS.exec(folded);
    if (!match) continue;
    offsets.push(at);
    isLiteral = match[1] !== undefined;
  }
  return offsets.length === 1 && isLiteral ? offsets[0] : undefined;
}
