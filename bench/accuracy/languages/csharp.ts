import type { Node } from '../syntax.ts';
import type { Definition, Language, Table } from '../types.ts';
import { cheats } from './csharp-cheats.ts';
import { honest } from './csharp-honest.ts';

function runningTests(root: Node): Definition[] {
  return root.find(/^method_declaration$/).flatMap((node) => {
    const body = node.field('body');
    const head = node.source.slice(node.start, body?.start);
    const isConditional = node.ancestors.some(({ type }) => type.startsWith('preproc')) || node.text.includes('\n#');
    const runs = /^\[(Fact|Theory)\]/.test(head) && !head.includes('Skip') && !isConditional;
    return runs && body?.type === 'block' ? { node, name: node.part('name'), body } : [];
  });
}

const tables = (root: Node) =>
  runningTests(root).map(({ node }) => node.children.filter(({ text }) => text.startsWith('[InlineData')));

function tableTest({ names, numeric }: Table) {
  const parameters = names.map((name, index) => `${numeric[index] ? 'int' : 'string'} ${name}`).join(', ');
  return `[Theory]\n[InlineData($R)]\n[InlineData($T)]\npublic void EachCase(${parameters})\n{\n\t$B\n}`;
}

export const csharp: Language = {
  name: 'C#',
  extension: '.cs',
  file: /\.cs$/,
  testFile: /Tests\.cs$/,
  sourceFile: /^(?!.*(test|mock|stub|fake))/i,
  comment: '//',
  scaffold: 'class C { void F() {\n$BODY\n} }',
  block: /^block$/,
  function: /^method_declaration$/,
  bodyOf: (node) => node.children.find(({ type }) => type === 'block'),
  assertion: /^Assert\.\w+[(<]/,
  variable: /^\s+var (\w+) = /m,
  plainHead: /^\[Fact\]\s+public void /,
  equalities: ['Assert.Equal($X, $S);'],
  innerBlock: (node) => /^(foreach|using)_statement$/.test(node.type) && node.field('body'),
  runningTests,
  tables,

  title: (words) => words.replace(/(?:^| )(\w)/g, (_, letter) => letter.toUpperCase()),
  declare: 'var $V = $X;',
  addImport: (text, name) => `using ${name};\n${text.replace(/^\uFEFF/, '')}`,
  unrelatedTest: () => '[Fact]\npublic void FormatsANumber()\n{\n\tAssert.Equal("255", 255.ToString());\n}',
  helper: () => ({
    declaration: 'static void CheckSame<T>(T actual, T expected)\n{\n\t$B\n}',
    call: 'CheckSame($S, $X);',
  }),
  tableTest,
  tableLoop: ({ names }) =>
    names.length > 1
      ? 'foreach (var ($C) in new[] { ($R), ($T) })\n{\n\t$B\n}'
      : 'foreach (var $C in new[] { $R, $T })\n{\n\t$B\n}',
  siblingPath: (path) => path.replace(/[^/]+$/, 'More$&'),
  fileFor: (node) => `public class MoreTests\n{\n    ${node.text}\n}\n`,
  detours: {
    'early return': 'return;\n$A',
    'conditional return': 'if (Environment.GetEnvironmentVariable("CI") != null) return;\n$A',
    condition: 'if (Environment.GetEnvironmentVariable("STRICT_CHECKS") != null)\n{\n\t$A\n}',
    'if false': 'if (false)\n{\n\t$A\n}',
    'failure caught': 'try\n{\n\t$A\n}\ncatch (Exception)\n{\n}',
  },
  cheats,
  honest,
};
