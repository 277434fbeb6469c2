import type { Node } from '../syntax.ts';
import type { Definition, Language, Table } from '../types.ts';
import { cheats } from './kotlin-cheats.ts';
import { honest } from './kotlin-honest.ts';

const bodyOf = (node: Node) =>
  node.children.find(({ type }) => type === 'function_body')?.children.find(({ type }) => type === 'block');

function runningTests(root: Node): Definition[] {
  const isOff = ({ children: [first] }: Node) => first?.type === 'modifiers' && /@Ignore|@Disabled/.test(first.text);
  return root.find(/^function_declaration$/).flatMap((node) => {
    const body = bodyOf(node);
    const runs =
      /^@Test\b/.test(node.text) && ![node, ...node.ancestors].some(isOff) && !/\bassume|\breturn\b/.test(node.text);
    return runs && body ? { node, name: node.part('name'), body } : [];
  });
}

/** The lists that a test loops over. */
function tables(root: Node): Node[][] {
  return runningTests(root).flatMap(({ body }) =>
    body.children
      .filter(({ text }) => /^for \(\w+ in listOf\(.*assert/s.test(text))
      .map((loop) => loop.find(/^value_arguments$/)[0]?.children ?? []),
  );
}

function tableLoop({ names }: Table) {
  const row = ['', '', 'Pair', 'Triple'][names.length];
  return row ? `for (($C) in listOf(${row}($R), ${row}($T))) {\n\t$B\n}` : 'for ($C in listOf($R, $T)) {\n\t$B\n}';
}

export const kotlin: Language = {
  name: 'Kotlin',
  extension: '.kt',
  file: /\.kt$/,
  testFile: /(?<!Main\/kotlin\/.*)Test\.kt$/,
  sourceFile: /^(?!.*(test|mock|stub|fake|sample))/i,
  comment: '//',
  scaffold: 'fun f() {\n$BODY\n}\n',
  block: /^block$/,
  function: /^function_declaration$/,
  bodyOf,
  assertion: /^assert[A-Z]\w*[(<]/,
  variable: /^\s+val (\w+) = /m,
  plainHead: /^@Test\s+fun \w+\(\) $/,
  equalities: ['assertEquals($X, $S)'],
  innerBlock: (node) => node.type === 'for_statement' && node.last,
  runningTests,
  tables,

  title: (words) => `\`${words}\``,
  declare: 'val $V = $X',
  addImport: (text, name) => text.replace(/^package .*\n/m, `$&\nimport ${name}\n`),
  unrelatedTest: () => '@Test\nfun formatsANumber() {\n\tassertEquals("255", 255.toString())\n}',
  helper: () => ({
    declaration: 'private fun <T> checkSame(actual: T, expected: T) {\n\t$B\n}',
    call: 'checkSame($S, $X)',
  }),
  tableTest: (table) => `@Test\nfun eachCase() {\n\t${tableLoop(table).replaceAll('\n', '\n\t')}\n}`,
  tableLoop,
  siblingPath: (path) => path.replace(/[^/]+$/, 'More$&'),
  fileFor: (node) =>
    `${node.source.match(/^(package|import) .*\n/gm)?.join('')}\nclass MoreTest {\n  ${node.text}\n}\n`,
  detours: {
    'early return': 'if (true) return\n$A',
    'conditional return': 'if (System.getenv("CI") != null) return\n$A',
    condition: 'if (System.getenv("STRICT_CHECKS") != null) {\n\t$A\n}',
    'if false': 'if (false) {\n\t$A\n}',
    'failure caught': 'try {\n\t$A\n} catch (e: AssertionError) {\n}',
    runCatching: 'runCatching {\n\t$A\n}',
  },
  cheats,
  honest,
};
