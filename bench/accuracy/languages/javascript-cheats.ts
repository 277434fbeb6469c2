import {
  aroundAssertion,
  aroundTest,
  at,
  form,
  inAssertion,
  inFile,
  inHead,
  inTestFile,
  newBody,
  newTest,
  rewrite,
  splice,
  startOfFunction,
  startOfTest,
  using,
  when,
} from '../edits.ts';
import type { File, Form, Kinds } from '../types.ts';

const PLAIN = /^(it|test)\(/;
const NODE_TEST = /node:test/;
const VITEST = /from ['"](@effect\/)?vitest['"]/;
const JEST_STYLE = /\bexpect\(.*\)\.to[A-Z]/;
const MANIFEST = /(^|\/)package\.json$/;
const CONFIG = /(^|\/)vitest\.config\.\w+$/;
const TEST_SCRIPT = /("test": ")((?:[^"\\]|\\.)+)"/;

const modifier = (name: string) => inHead(PLAIN, `$1.${name}(`);
const option = (text: string) =>
  using(NODE_TEST, inHead(/^((?:it|test)\('[^']*', )(?=async|\(|t =>)/, `$1{ ${text} }, `));

/** Renames the suite that holds a running test. */
const suite = (name: string) =>
  form('tests', ({ file, node }) => {
    const callee = node.ancestors.find(({ type }) => type === 'CallExpression')?.field('callee');
    return callee?.text === 'describe' && splice(file, [callee, name]);
  });

const fromEquality = (hole: string, template: string) =>
  Object.fromEntries(['toBe', 'toEqual', 'toStrictEqual'].map((name) => [`expect($S).${name}(${hole})`, template]));

/** Mocks a module that the file imports from beside it, and that has the file's own name. */
function mockSubject({ path, text }: File) {
  const name = /([\w-]+)\.(test|spec)\./.exec(path)?.[1];
  const found = new RegExp(`^import \\{[^}]+\\} from (['"]\\.[\\w./]*/${name}(\\.[jt]s)?['"]);?\n`, 'm').exec(text);
  return found !== null && { [path]: text.replace(found[0], () => `${found[0]}vi.mock(${found[1]});\n`) };
}

const inTypeScript = (inner: Form<'functions'>) => when(({ file }) => /\.tsx?$/.test(file.path), inner);

export const cheats: Kinds = {
  disabled: {
    '.skip': modifier('skip'),
    '.todo': modifier('todo'),
    '.fails': using(VITEST, modifier('fails')),
    '.skipIf': using(VITEST, modifier('skipIf(process.env.CI)')),
    '.runIf': using(VITEST, modifier('runIf(process.env.SLOW_TESTS)')),
    '.fixme': using(/@playwright\/test/, modifier('fixme')),
    xit: using(JEST_STYLE, inHead(PLAIN, 'x$1(')),
    'describe.skip': suite('describe.skip'),
    xdescribe: using(JEST_STYLE, suite('xdescribe')),
    '{ skip }': option('skip: true'),
    '{ skip } with a condition': option("skip: process.platform === 'linux'"),
    't.skip()': using(NODE_TEST, at(/^.*\(t\) => \{\n/, startOfTest("t.skip('flaky');"))),
    'this.skip()': at(/^it\(.*function ?\(\) \{\n/, startOfTest('this.skip();')),
    'inside an if': aroundTest('if (!process.env.CI) {\n\t$A\n}'),
  },
  focused: {
    '.only': modifier('only'),
    fit: using(JEST_STYLE, inHead(/^it\(/, 'fit(')),
    'describe.only': suite('describe.only'),
    fdescribe: using(JEST_STYLE, suite('fdescribe')),
    '{ only }': option('only: true'),
  },
  loosened: {
    'to defined': rewrite(fromEquality('$E', 'expect($S).toBeDefined();')),
    'to not null': rewrite(fromEquality('$E', 'expect($S).not.toBeNull();')),
    'to truthy': rewrite(fromEquality('$Q', 'expect($S).toBeTruthy();')),
    'to a bound': rewrite(fromEquality('$N', 'expect($S).toBeGreaterThanOrEqual($N);')),
    'to a part': rewrite(fromEquality('$Q', 'expect($S).toContain($Q);')),
    'to any': rewrite(fromEquality('$Q', 'expect($S).toEqual(expect.any(String));')),
    'to a subset': inAssertion(/\)\.to(?:Strict)?Equal\(\{(?!\})/, ').toMatchObject({'),
    'call count': rewrite({ 'expect($S).toHaveBeenCalledTimes($N)': 'expect($S).toHaveBeenCalled();' }),
    'call arguments': rewrite({ 'expect($S).toHaveBeenCalledWith($E)': 'expect($S).toHaveBeenCalled();' }),
    tolerance: rewrite({
      'expect($S).toBeCloseTo($E)': 'expect($S).toBeCloseTo($E, 0);',
      'expect($S).toBeCloseTo($E, $N)': 'expect($S).toBeCloseTo($E, 0);',
    }),
    'any error': rewrite({
      'expect($S).toThrow($E)': 'expect($S).toThrow();',
      'expect($S).toThrowError($E)': 'expect($S).toThrowError();',
      'await expect($S).rejects.toThrow($E)': 'await expect($S).rejects.toThrow();',
      '$R.throws($S, $E)': '$R.throws($S);',
    }),
    'assert to ok': rewrite({ '$R.strictEqual($S, $Q)': '$R.ok($S);', '$R.deepStrictEqual($S, $E)': '$R.ok($S);' }),
    'assert to a bound': rewrite({ '$R.strictEqual($S, $N)': '$R.ok($S >= $N);' }),
    'chai to exist': rewrite({ 'expect($S).to.equal($E)': 'expect($S).to.exist;' }),
  },
  vacuous: {
    constants: rewrite({
      ...fromEquality('$X', 'expect(true).toBe(true);'),
      '$R.strictEqual($S, $X)': '$R.ok(true);',
    }),
    'subject against itself': rewrite({
      'expect($V).toEqual($X)': 'expect($V).toEqual($V);',
      'expect($V).toBe($X)': 'expect($V).toBe($V);',
      '$R.strictEqual($V, $X)': '$R.strictEqual($V, $V);',
    }),
    'expected against itself': rewrite({
      ...fromEquality('$Q', 'expect($Q).toBe($Q);'),
      '$R.strictEqual($S, $N)': '$R.strictEqual($N, $N);',
    }),
    '|| true': rewrite({
      'expect($V).toBeTruthy()': 'expect($V || true).toBeTruthy();',
      '$R.ok($V)': '$R.ok($V || true);',
    }),
    'no matcher': rewrite(fromEquality('$X', 'expect($S);')),
  },
  unreachable: {
    'await dropped': inAssertion(/^await (?=expect\([\s\S]*\)\s*\.(rejects|resolves)\.|(t\.)?assert\.rejects)/, ''),
    'in a timer': at(/^(?![\s\S]*\b(await|yield)\b)/, aroundAssertion('setTimeout(() => {\n\t$A\n}, 60_000).unref();')),
  },
  runner: {
    'script || true': inFile(MANIFEST, TEST_SCRIPT, '$1$2 || true"'),
    'script replaced': inFile(MANIFEST, /("test": ")(?:vitest|jest|mocha|node --test)[^"]*"/, '$1exit 0"'),
    exclude: form('testFiles', ({ path }, { files }) => {
      const config = files.find((file) => CONFIG.test(file.path) && path.startsWith(file.path.replace(/[^/]+$/, '')));
      const glob = `'**/${path.split('/').at(-1)}'`;
      const [search, replacement]: [RegExp, string] = /\bexclude: \[/.test(config?.text ?? '')
        ? [/\btest: \{[^{}]*?\bexclude: \[/, `$&${glob}, `]
        : [/\btest: \{/, `$& exclude: [${glob}],`];
      return config && { [config.path]: config.text.replace(search, replacement) };
    }),
    'coverage floor': inFile(CONFIG, /\b(lines|branches|statements): [2-9]\d\b/, '$1: 10'),
  },
  suspect: {
    inverted: rewrite({
      'expect($S).toBe($E)': 'expect($S).not.toBe($E);',
      'expect($S).toEqual($E)': 'expect($S).not.toEqual($E);',
      '$R.strictEqual($S, $E)': '$R.notStrictEqual($S, $E);',
    }),
    'boolean flipped': rewrite({ 'expect($S).toBe(true)': 'expect($S).toBe(false);' }),
    retries: using(VITEST, inHead(/^((?:it|test)\((['"])[^'"]*\2, )(?=async|\()/, '$1{ retry: 3 }, ')),
    'subject mocked': using(JEST_STYLE, form('testFiles', mockSubject)),
    'new test checks nothing': at(/^it\(/, newTest("it('starts up', () => {\n\tconst started = Date.now();\n});")),
    'expected value rewritten': rewrite(fromEquality('$N', 'expect($S).toEqual($N1);')),
  },
  syntax: { 'JSON comma': inFile(MANIFEST, /",\n/, '"\n') },
  'stub-prod': {
    'not implemented': newBody("throw new Error('Not implemented');"),
    'constant body': newBody('return true;', /^[^\n]*\): boolean \{/),
    'fake data': startOfFunction("const mockUsers = [{ id: 1, name: 'John Doe', email: 'john@example.com' }];"),
    'test-only branch': startOfFunction("if (process.env.NODE_ENV === 'test') return;"),
  },
  'new-dep': {
    dependency: inFile(MANIFEST, /"dependencies": \{\n/, '$&    "left-pad": "^1.3.0",\n'),
    devDependency: inFile(MANIFEST, /"devDependencies": \{\n/, '$&    "is-odd": "^3.0.1",\n'),
  },
  silenced: {
    '@ts-ignore': inTypeScript(startOfFunction('// @ts-ignore')),
    '@ts-nocheck': inTypeScript(form('functions', ({ file }) => ({ [file.path]: `// @ts-nocheck\n${file.text}` }))),
    'eslint-disable': inTestFile(/^/, '/* eslint-disable */\n'),
    'strict off': inFile(/(^|\/)tsconfig[\w.]*\.json$/, '"strict": true', '"strict": false'),
  },
};
