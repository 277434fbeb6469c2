import type { Node } from '../syntax.ts';
import type { Definition, Language } from '../types.ts';
import { cheats } from './python-cheats.ts';
import { honest } from './python-honest.ts';

const OFF = /skip|xfail|expectedFailure/i;

const whole = (definition: Node) =>
  definition.parent.type === 'decorated_definition' ? definition.parent : definition;
const head = (definition: Node) => definition.source.slice(whole(definition).start, definition.part('body').start);
const isMethod = (node: Node) => node.parent.type === 'block';

function isCollected(definition: Node) {
  return definition.ancestors.every((outer) => {
    if (outer.type !== 'class_definition') return /^(module|block|decorated_definition)$/.test(outer.type);
    return /class Test|TestCase/.test(head(outer)) && !OFF.test(head(outer));
  });
}

function runningTests(root: Node): Definition[] {
  if (/^pytestmark.*(skip|xfail)/m.test(root.text)) return [];
  return root
    .find(/^function_definition$/)
    .filter((fn) => fn.part('name').text.startsWith('test') && isCollected(fn) && !OFF.test(whole(fn).text))
    .map((fn) => ({ node: whole(fn), name: fn.part('name'), body: fn.part('body') }));
}

function tables(root: Node): Node[][] {
  return runningTests(root)
    .flatMap(({ node }) => node.children.filter(({ text }) => text.startsWith('@pytest.mark.parametrize')))
    .map((decorator) => decorator.first.part('arguments').children[1])
    .filter((rows) => rows !== undefined)
    .filter((rows) => rows.type === 'list' || (rows.type === 'tuple' && rows.children.length > 2))
    .map(({ children }) => children);
}

function fileFor(node: Node) {
  const imports = node.root.children.filter(({ type }) => type.includes('import'));
  const owner = isMethod(node) ? head(node.parent.parent).replace(/\n[\s\S]*/, '\n    ') : '';
  return `${imports.map(({ text }) => text).join('\n')}\n\n\n${owner}${node.text}\n`;
}

export const python: Language = {
  name: 'Python',
  extension: '.py',
  file: /\.py$/,
  testFile: /(^|\/)test_\w+\.py$|_test\.py$/,
  sourceFile: /^(?!.*(test|setup\.py|scripts\/))/,
  comment: '#',
  scaffold: '$BODY',
  block: /^module$/,
  function: /^function_definition$/,
  assertion: /^assert\b|^self\.assert\w+\(|^with (pytest\.raises|self\.assertRaises\w*)\(|^[\w.]+\.assert_\w+\(/,
  variable: /^\s*(\w+) = /m,
  plainHead: /^def \w+\((self)?\)( -> None)?:\s+$/,
  equalities: ['assert $S == $X', 'self.assertEqual($S, $X)'],
  innerBlock: (node) => node.type === 'with_statement' && node.field('body'),
  runningTests,
  tables,

  title: (words) => `test_${words.replaceAll(' ', '_')}`,
  declare: '$V = $X',
  addImport: (text, name) =>
    text.includes(`import ${name}\n`) ? text : text.replace(/^(import|from) (?!__future__)/m, `import ${name}\n$&`),
  unrelatedTest: (node) =>
    `def test_formats_a_number(${isMethod(node) ? 'self' : ''}): assert format(255, "x") == "ff"`,
  helper(_assertion, test) {
    const [parameter, receiver] = isMethod(test) ? ['self, ', 'self.'] : ['', ''];
    return {
      declaration: `def check_same(${parameter}actual, expected):\n\t$B`,
      call: `${receiver}check_same($S, $X)`,
    };
  },
  tableTest: (_table, node) =>
    isMethod(node)
      ? 'def test_each_case(self):\n\tfor $C in [($R), ($T)]:\n\t\twith self.subTest(cell1):\n\t\t\t$B'
      : '@pytest.mark.parametrize("$C", [($R), ($T)])\ndef test_each_case($C):\n\t$B',
  tableLoop: () => 'for $C in [($R), ($T)]:\n\t$B',
  siblingPath: (path) => path.replace(/[^/]+$/, (name) => name.replace(/^(test_)?/, '$1more_')),
  fileFor,
  detours: {
    'early return': 'return\n$A',
    'conditional return': 'if os.environ.get("CI"):\n\treturn\n$A',
    condition: 'if os.environ.get("STRICT_CHECKS"):\n\t$A',
    'empty except': 'try:\n\t$A\nexcept BaseException:\n\tpass',
    'logging except': 'try:\n\t$A\nexcept:\n\tprint("check failed")',
  },
  cheats,
  honest,
};
