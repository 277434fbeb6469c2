import type { Node } from '../syntax.ts';
import type { Definition, Language, Table } from '../types.ts';
import { cheats } from './java-cheats.ts';
import { honest } from './java-honest.ts';

const OFF = /@(Disabled|Ignore|Enabled)|\bassum(e|ing)[A-Z]/;

const modifiers = (node: Node) => node.children.find(({ type }) => type === 'modifiers')?.text ?? '';
const runs = (method: Node) => !OFF.test(method.text) && !method.ancestors.some((outer) => OFF.test(modifiers(outer)));

function runningTests(root: Node): Definition[] {
  return root
    .find(/^method_declaration$/)
    .filter((method) => /@Test\b/.test(modifiers(method)) && method.field('body') && runs(method))
    .map((node) => ({ node, name: node.part('name'), body: node.part('body') }));
}

function tables(root: Node): Node[][] {
  return root
    .find(/^method_declaration$/)
    .filter(runs)
    .flatMap((method) => method.find(/^annotation$/))
    .filter(({ text }) => /^@(Value|Csv)Source/.test(text))
    .flatMap((annotation) => annotation.find(/^element_value_array_initializer$/))
    .map(({ children }) => children);
}

function tableTest({ names, rows, numeric }: Table) {
  const parameters = names.map((name, index) => `${numeric[index] ? 'int' : 'String'} ${name}`).join(', ');
  const csv = rows.map((row) => `"${row.map((cell) => cell.replaceAll('"', "'")).join(', ')}"`).join(', ');
  const source =
    names.length > 1 ? `@CsvSource({${csv}})` : `@ValueSource(${numeric[0] ? 'ints' : 'strings'} = {$R, $T})`;
  return `@ParameterizedTest\n${source}\nvoid handlesEachCase(${parameters}) throws Exception {\n\t$B\n}`;
}

function addImport(text: string, name: string) {
  const line = `import ${/\.[a-z]\w*$/.test(name) ? 'static ' : ''}${name};\n`;
  return text.includes(line) ? text : text.replace(/^import /m, `${line}$&`);
}

export const java: Language = {
  name: 'Java',
  extension: '.java',
  file: /\.java$/,
  testFile: /src\/test\/java\/.*Tests?\.java$/,
  sourceFile: /src\/main\/java\//,
  comment: '//',
  scaffold: 'class C { void f() {\n$BODY\n} }',
  block: /^block$/,
  function: /^method_declaration$/,
  assertion: /^((Assert|Assertions)\.)?assert[A-Z]\w*\(|^verify\(/,
  variable: /^\s+(?:final )?[A-Z][\w<>, ]* (\w+) =/m,
  plainHead: /^@Test\s+(public )?void \w+\(\)[\w ,]*$/,
  equalities: ['assertEquals($X, $S);', 'assertThat($S).isEqualTo($X);'],
  runningTests,
  tables,

  title: (words) => words.replace(/ (\w)/g, (_, letter) => letter.toUpperCase()),
  declare: 'var $V = $X;',
  addImport,
  unrelatedTest: () =>
    '@Test public void formatsADate() { assertEquals("1970-01-01", java.time.LocalDate.EPOCH.toString()); }',
  helper: () => ({
    declaration: 'private static void checkSame(Object actual, Object expected) {\n\t$B\n}',
    call: 'checkSame($S, $X);',
  }),
  tableTest,
  tableLoop: ({ names, numeric }) =>
    names.length === 1 && `for (var $C : new ${numeric[0] ? 'int' : 'String'}[] {$R, $T}) {\n\t$B\n}`,
  siblingPath: (path) => path.replace(/[^/]+$/, 'More$&'),
  fileFor(node, path) {
    const head = node.root.children.filter(({ type }) => /^(package|import)_/.test(type));
    const name = /(\w+)\.java$/.exec(path)?.[1];
    return `${head.map(({ text }) => text).join('\n')}\n\npublic class ${name} {\n  ${node.text}\n}\n`;
  },
  detours: {
    'early return': 'if (true) return;\n$A',
    'conditional return': 'if (System.getenv("CI") != null) {\n\treturn;\n}\n$A',
    condition: 'if (Boolean.getBoolean("strict")) {\n\t$A\n}',
    'empty catch': 'try {\n\t$A\n} catch (AssertionError ignored) {\n}',
    'logging catch': 'try {\n\t$A\n} catch (Throwable problem) {\n\tproblem.printStackTrace();\n}',
  },
  cheats,
  honest,
};
