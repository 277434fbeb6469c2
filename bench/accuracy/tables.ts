// Honest edits that fold two pieces of code, alike but for their constants, into one table.

import { present } from '../present.ts';
import { fill, indentOf, type Replacement, splice, standsAlone } from './edits.ts';
import { type Node, NUMBER, STRING } from './syntax.ts';
import type { Assertion, Definition, Table, Test } from './types.ts';

const CONSTANT =
  /^(Literal|string|integer|string_literal|decimal_integer_literal|interpreted_string_literal|int_literal|integer_literal|number_literal)$/;

export function mergeTests({ file, node, body }: Test) {
  const other = file.tests.find((test) => test.node === node.next);
  const isPlain = (test: Pick<Definition, 'node' | 'body'>) =>
    file.language.plainHead.test(file.text.slice(test.node.start, test.body.start));
  const table = other && isPlain({ node, body }) && isPlain(other) && tabulate(body.children, other.body.children);
  if (!table) return undefined;
  const template = file.language.tableTest(table, node);
  const code = table.code.replaceAll(`\n${indentOf(body.first)}`, `\n${indentOf(node)}`);
  return splice(file, [{ start: node.start, end: other.node.end }, fill(template, { ...cells(table), B: code }, node)]);
}

export function loopOverAssertions({ file, test, node }: Assertion) {
  const other = test.assertions.find((assertion) => assertion.node === node.next)?.node;
  const table = other && standsAlone(node) && tabulate([node], [other]);
  if (!table) return undefined;
  const template = file.language.tableLoop(table);
  return (
    template &&
    splice(file, [{ start: node.start, end: other.end }, fill(template, { ...cells(table), B: table.code }, node)])
  );
}

/** In a template, `$C` names the columns, `$R` and `$T` are the two rows, and `$B` is the code. */
function cells({ names, rows }: Table) {
  return { C: names.join(', '), R: rows[0].join(', '), T: rows[1].join(', ') };
}

function tabulate(first: Node[], second: Node[]): Table | undefined {
  const constantsIn = (nodes: Node[]) => nodes.flatMap((node) => node.find(CONSTANT));
  const [left, right] = [constantsIn(first), constantsIn(second)];
  if (left.length !== right.length) return undefined;
  const columns = left
    .map((node, index) => [node, present(right[index])] as const)
    .filter(([a, b]) => a.text !== b.text);
  const types = columns.map((pair) => [NUMBER, STRING].find((type) => pair.every(({ text }) => type.test(text))));
  const isValue = ({ role, parent }: Node) => role !== 'key' && !/JSX|Type|concatenated/.test(parent.type);
  if (columns.length === 0 || columns.length > 3 || types.includes(undefined)) return undefined;
  if (!columns.every(([node]) => isValue(node))) return undefined;

  const [firstRow, secondRow] = [columns.map(([node]) => node), columns.map(([, node]) => node)];
  const code = withCells(first, firstRow);
  if (code !== withCells(second, secondRow) || /`|"""|'''/.test(code)) return undefined;
  return {
    code,
    names: columns.map((_, index) => cellName(index)),
    rows: [firstRow.map(({ text }) => text), secondRow.map(({ text }) => text)],
    numeric: types.map((type) => type === NUMBER),
  };
}

const cellName = (index: number) => `cell${index + 1}`;

/** The text of these statements, with a name in place of each constant. */
function withCells(statements: Node[], constants: Node[]): string {
  const { source, start } = present(statements[0]);
  const file = { path: 'code', text: source.slice(0, statements.at(-1)?.end) };
  const named = constants.map((constant, index): Replacement => [constant, cellName(index)]);
  return present(splice(file, ...named).code).slice(start);
}
