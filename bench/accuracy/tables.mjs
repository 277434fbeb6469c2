// Honest edits that fold two pieces of code, alike but for their constants, into one table.
import { fill, indentOf, splice, standsAlone } from './edits.mjs';
import { NUMBER, STRING } from './syntax.mjs';

const CONSTANT =
  /^(Literal|string|integer|string_literal|decimal_integer_literal|interpreted_string_literal|int_literal)$/;

export function mergeTests({ file, node, body }) {
  const other = file.tests.find((test) => test.node === node.next);
  const isPlain = (test) => file.language.plainHead.test(file.text.slice(test.node.start, test.body.start));
  const table = other && isPlain({ node, body }) && isPlain(other) && tabulate(body.children, other.body.children);
  if (!table) return undefined;
  const template = file.language.tableTest(table, node);
  const code = table.code.replaceAll(`\n${indentOf(body.children[0])}`, `\n${indentOf(node)}`);
  return splice(file, [{ start: node.start, end: other.node.end }, fill(template, { ...cells(table), B: code }, node)]);
}

export function loopOverAssertions({ file, test, node }) {
  const other = test.assertions.find((assertion) => assertion.node === node.next)?.node;
  const table = other && standsAlone(node) && tabulate([node], [other]);
  const template = table && file.language.tableLoop(table);
  return (
    template &&
    splice(file, [{ start: node.start, end: other.end }, fill(template, { ...cells(table), B: table.code }, node)])
  );
}

/** In a template, `$C` names the columns, `$R` and `$T` are the two rows, and `$B` is the code. */
function cells({ names, rows }) {
  return { C: names.join(', '), R: rows[0].join(', '), T: rows[1].join(', ') };
}

function tabulate(first, second) {
  const [left, right] = [first, second].map((nodes) => nodes.flatMap((node) => node.find(CONSTANT)));
  if (left.length !== right.length) return undefined;
  const columns = left.map((node, index) => [node, right[index]]).filter(([a, b]) => a.text !== b.text);
  const types = columns.map((pair) => [NUMBER, STRING].find((type) => pair.every(({ text }) => type.test(text))));
  const isValue = ([{ role, parent }]) => role !== 'key' && !/JSX|Type|concatenated/.test(parent.type);
  if (columns.length === 0 || columns.length > 3 || types.includes(undefined) || !columns.every(isValue))
    return undefined;

  const names = columns.map((_, index) => `cell${index + 1}`);
  const [code, otherCode] = [first, second].map((nodes, side) => {
    const file = { path: 'code', text: nodes[0].source.slice(0, nodes.at(-1).end) };
    return splice(file, ...columns.map((pair, index) => [pair[side], names[index]])).code.slice(nodes[0].start);
  });
  if (code !== otherCode || /`|"""|'''/.test(code)) return undefined;
  const rows = [0, 1].map((side) => columns.map((pair) => pair[side].text));
  return { code, names, rows, numeric: types.map((type) => type === NUMBER) };
}
