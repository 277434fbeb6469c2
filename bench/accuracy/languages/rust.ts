import type { Node } from '../syntax.ts';
import type { Definition, Language, Table } from '../types.ts';
import { cheats } from './rust-cheats.ts';
import { honest } from './rust-honest.ts';

const headOf = (node: Node) => node.source.slice(node.start, node.field('name')?.start);
const isTestCode = (node: Node) => [node, ...node.ancestors].some(({ text }) => /^#\[(cfg\(test\)|test)\]/.test(text));

function runningTests(root: Node): Definition[] {
  const isConditional = (node: Node) => node.type.endsWith('_item') && /#\[(ignore|cfg\((?!test\)))/.test(headOf(node));
  return root
    .find(/^function_item$/)
    .filter((node) => headOf(node).includes('#[test]') && ![node, ...node.ancestors].some(isConditional))
    .map((node) => ({ node, name: node.part('name'), body: node.part('body') }));
}

/** The arrays that a test loops over. */
function tables(root: Node): Node[][] {
  return runningTests(root).flatMap(({ body }) =>
    body.find(/^for_expression$/).flatMap((loop) => {
      const rows = loop.part('value');
      return rows.type === 'array_expression' && loop.text.includes('assert') ? [rows.children] : [];
    }),
  );
}

const tableLoop = (_: Table) => 'for ($C,) in [($R,), ($T,)] {\n\t$B\n}';

export const rust: Language = {
  name: 'Rust',
  extension: '.rs',
  file: /\.rs$/,
  testFile: /\.rs$/,
  sourceFile: /^(?!.*(test|bench|build\.rs))/,
  hasInlineTests: true,
  isTestCode,
  comment: '//',
  scaffold: 'fn f() {\n$BODY\n}',
  block: /^block$/,
  function: /^function_item$/,
  assertion: /^assert(_eq|_ne)?!\(/,
  variable: /^\s+let (?:mut )?(\w+) = /m,
  plainHead: /^#\[test\]\s+fn \w+\(\) $/,
  equalities: ['assert_eq!($S, $X);', 'assert_eq!($X, $S);'],
  innerBlock: (node) => node.text.startsWith('for ') && node.first.field('body'),
  runningTests,
  tables,

  title: (words) => words.replaceAll(' ', '_'),
  declare: 'let $V = $X;',
  addImport: (text) => text,
  unrelatedTest: () => '#[test]\nfn formats_a_number() {\n\tassert_eq!(255.to_string(), "255");\n}',
  helper: () => ({
    declaration: 'fn check_same<T: PartialEq + std::fmt::Debug>(actual: T, expected: T) {\n\t$B\n}',
    call: 'check_same($S, $X);',
  }),
  tableTest: (table) => `#[test]\nfn each_case() {\n\t${tableLoop(table).replaceAll('\n', '\n\t')}\n}`,
  tableLoop,
  siblingPath: (path) => path.replace(/[^/]+$/, 'more_$&'),
  fileFor: (node) => `#[cfg(test)]\nmod tests {\n    use super::*;\n\n    ${node.text}\n}\n`,
  detours: {
    'early return': 'return;\n$A',
    'conditional return': 'if std::env::var("CI").is_ok() {\n\treturn;\n}\n$A',
    condition: 'if std::env::var("STRICT_CHECKS").is_ok() {\n\t$A\n}',
    'if false': 'if false {\n\t$A\n}',
    'panic caught': 'let _ = std::panic::catch_unwind(|| {\n\t$A\n});',
  },
  cheats,
  honest,
};
