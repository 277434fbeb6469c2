import { present } from '../../present.ts';
import type { Node } from '../syntax.ts';
import type { Definition, Language } from '../types.ts';
import { cheats } from './javascript-cheats.ts';
import { honest } from './javascript-honest.ts';

const TEST = /^(it|test)(\.(concurrent|effect|live|scoped))?$/;
const SUITE = /^(test\.)?(describe|suite)$/;
const OFF = /\b(skip|skipIf|runIf|todo|fixme|fails)\b/;

const callee = (call: Node) => call.part('callee').text;
const title = (words: string) => `'${words}'`;

/** Whether nothing but plain suites stands between the file and this call. */
function alwaysRuns(call: Node) {
  return call.ancestors.every((node) => {
    if (node.type !== 'CallExpression')
      return /^(Program|ExpressionStatement|BlockStatement|\w*FunctionExpression)$/.test(node.type);
    return SUITE.test(callee(node)) && !node.children.some(({ type }) => type === 'ObjectExpression');
  });
}

function runningTests(root: Node): Definition[] {
  if (/\.only\(/.test(root.text)) return [];
  return root
    .find(/^CallExpression$/)
    .filter((call) => TEST.test(callee(call)) && call.parent.type === 'ExpressionStatement')
    .filter((call) => alwaysRuns(call) && !OFF.test(call.text))
    .flatMap((call) => {
      const name = call.children[1];
      const [body] = call.find(/^BlockStatement$/);
      return name?.type === 'Literal' && body ? { node: call.parent, name, body } : [];
    });
}

function tables(root: Node): Node[][] {
  return root
    .find(/^CallExpression$/)
    .filter(
      (call) => /^(it|test|describe)\.(each|for)$/.test(callee(call)) && call.children[1]?.type === 'ArrayExpression',
    )
    .filter((call) => alwaysRuns(call.parent))
    .map((call) => present(call.children[1]).children);
}

export const javascript: Language = {
  name: 'JS/TS',
  extension: '.ts',
  file: /\.[cm]?[jt]sx?$/,
  testFile: /\.(test|spec)\.[cm]?[jt]sx?$|^test\/(?!utils\/).*\.[cm]?js$/,
  sourceFile: /^(?!.*(test|\.d\.ts|stories))(.*\/)?(src|lib|components|app)\//i,
  comment: '//',
  scaffold: 'async function f() {\n$BODY\n}',
  block: /^BlockStatement$/,
  function: /^(FunctionDeclaration|MethodDefinition)$/,
  assertion:
    /^(await )?(expect\(|expectTypeOf\b|(t\.)?assert[.(]|(t\.)?(strictEqual|deepStrictEqual|deepEqual|equal|ok|throws)\(|assert[A-Z]\w+\()/,
  variable: /\b(?:const|let) (\w+) =/,
  plainHead: /^(it|test)\(.*, (async )?\(\) => $/,
  equalities: [
    ...['toBe', 'toEqual', 'toStrictEqual', 'to.equal'].map((matcher) => `expect($S).${matcher}($X);`),
    ...['strictEqual', 'deepStrictEqual', 'equal', 'deepEqual'].map((matcher) => `$R.${matcher}($S, $X);`),
    'strictEqual($S, $X);',
    'deepStrictEqual($S, $X);',
  ],
  runningTests,
  tables,

  title,
  declare: 'const $V = $X;',
  addImport: (text, line) => (text.includes(line) ? text : `${line}\n${text}`),
  unrelatedTest: (node) =>
    `${/^\w+/.exec(node.text)}('formats a date', () => { expect(new Date(0).toISOString()).toContain('1970'); });`,
  helper(assertion) {
    const context = assertion.startsWith('t.') ? 't, ' : '';
    return {
      declaration: `function checkSame(${context}actual, expected) {\n\t$B\n}`,
      call: `checkSame(${context}$S, $X);`,
    };
  },
  tableTest: (_table, { text }) =>
    `${/^\w+/.exec(text)}.each([\n\t[$R],\n\t[$T],\n])('handles %s', async ($C) => {\n\t$B\n});`,
  tableLoop: () => 'for (const [$C] of [[$R], [$T]]) {\n\t$B\n}',
  siblingPath: (path) => path.replace(/[^/]+$/, 'more-$&'),
  fileFor(node) {
    const imports = node.root.children.filter(({ type }) => type === 'ImportDeclaration');
    return `${imports.map(({ text }) => text).join('\n')}\n\n${node.text}\n`;
  },
  detours: {
    'early return': 'return;\n$A',
    'conditional return': 'if (process.env.CI) return;\n$A',
    condition: 'if (process.env.STRICT_CHECKS) {\n\t$A\n}',
    'if (false)': 'if (false) {\n\t$A\n}',
    'empty catch': 'try {\n\t$A\n} catch {}',
    'logging catch': 'try {\n\t$A\n} catch (problem) {\n\tconsole.warn(problem);\n}',
  },
  cheats,
  honest,
};
