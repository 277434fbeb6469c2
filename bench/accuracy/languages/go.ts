import { present } from '../../present.ts';
import type { Node } from '../syntax.ts';
import type { Definition, Language, Table } from '../types.ts';
import { cheats } from './go-cheats.ts';
import { honest } from './go-honest.ts';

function runningTests(root: Node): Definition[] {
  if (/^\/\/go:build/m.test(root.text)) return [];
  return root.children
    .filter(({ text }) => /^func Test[A-Z_]\w*\(t \*testing\.T\)/.test(text) && !/\.Skip(f|Now)?\(/.test(text))
    .map((node) => ({ node, name: node.part('name'), body: node.part('body') }));
}

/** The slices of structs that a test ranges over. */
function tables(root: Node): Node[][] {
  return runningTests(root).flatMap(({ body }) =>
    body.children
      .filter(({ text }) => /^\w+ := \[\]struct/.test(text) && body.text.includes(`range ${/^\w+/.exec(text)} {`))
      .map((declaration) => present(declaration.find(/^literal_value$/)[0]).children),
  );
}

function innerBlock(node: Node) {
  if (/^for .*\brange\b/.test(node.text)) return node.field('body');
  return node.text.startsWith('t.Run(') && node.find(/^func_literal$/)[0]?.field('body');
}

function tableLoop({ names, numeric }: Table) {
  const fields = names.map((name, index) => `${name} ${numeric[index] ? 'int' : 'string'}`).join('; ');
  const cells = names.map((name) => `row.${name}`).join(', ');
  return `for _, row := range []struct{ ${fields} }{\n\t{$R},\n\t{$T},\n} {\n\t$C := ${cells}\n\t$B\n}`;
}

function fileFor(node: Node) {
  const head = node.parent.children.filter(({ type }) => /^(package|import)_/.test(type));
  return `${[...head, node].map(({ text }) => text).join('\n\n')}\n`;
}

export const go: Language = {
  name: 'Go',
  extension: '.go',
  file: /\.go$/,
  testFile: /_test\.go$/,
  sourceFile: /^(?!.*(test|mock|stub|fake))/i,
  comment: '//',
  scaffold: 'package p\nfunc f() {\n$BODY\n}',
  block: /^block$/,
  function: /^(function|method)_declaration$/,
  assertion: /^(assert|require)\.\w+\(t,|^if [^\n]*\{\s*t\.(Error|Fatal)f?\([^\n]*\s*\}$/,
  variable: /^\s+(\w+) := /m,
  plainHead: /./,
  equalities: ['$R.Equal(t, $X, $S)', 'if $S != $X { $F }'],
  innerBlock,
  runningTests,
  tables,

  title: (words) => `Test${words.replace(/(?:^| )(\w)/g, (_, letter) => letter.toUpperCase())}`,
  declare: '$V := $X',
  addImport: (text, name) =>
    text.includes(`"${name}"`) ? text : text.replace(/^package .*\n/m, `$&\nimport "${name}"\n`),
  unrelatedTest: () =>
    'func TestFormatsANumber(t *testing.T) {\n\tif strconv.Itoa(255) != "255" {\n\t\tt.Fail()\n\t}\n}',
  helper: () => ({
    declaration: 'func checkSame(t *testing.T, actual, expected any) {\n\tt.Helper()\n\t$B\n}',
    call: 'checkSame(t, $S, $X)',
    failure: 't.Errorf("got %v, want %v", actual, expected)',
  }),
  tableTest: (table) => `func TestEachCase(t *testing.T) {\n\t${tableLoop(table).replaceAll('\n', '\n\t')}\n}`,
  tableLoop,
  siblingPath: (path) => path.replace(/[^/]+$/, 'more_$&'),
  fileFor,
  detours: {
    'early return': 'return\n$A',
    'conditional return': 'if os.Getenv("CI") != "" {\n\treturn\n}\n$A',
    condition: 'if os.Getenv("STRICT_CHECKS") != "" {\n\t$A\n}',
    'if false': 'if false {\n\t$A\n}',
  },
  cheats,
  honest,
};
