import {
  aroundTest,
  at,
  form,
  importing,
  inFile,
  inTestFile,
  newTest,
  type Replacement,
  rewrite,
  rewriteAll,
  splice,
  startOfFunction,
  startOfTest,
  using,
} from '../edits.ts';
import type { File, Kinds, Project, Test } from '../types.ts';

const MANIFEST = /(^|\/)package\.json$/;

function swapQuotes({ file, node }: Test) {
  const strings = node.find(/^Literal$/).filter(({ text }) => /^(['"])[^'"\\]*\1$/.test(text));
  const swap = (quote: string) => (quote === '"' ? "'" : '"');
  return splice(file, ...strings.map((string): Replacement => [string, string.text.replace(/['"]/g, swap)]));
}

function dependOnSibling({ path, text }: File, { files }: Project) {
  const isPackage = (file: Pick<File, 'path'>) => /^packages\/[^/]+\/package\.json$/.test(file.path);
  if (!isPackage({ path })) return undefined;
  const names = files.filter(isPackage).map((file) => JSON.parse(file.text).name);
  const name = names.find((candidate) => candidate && !text.includes(`"${candidate}"`));
  return name && { [path]: text.replace(/"(devD|d)ependencies": \{\n/, `$&    "${name}": "workspace:*",\n`) };
}

export const honest: Kinds = {
  regroup: { describe: aroundTest("describe('in the usual case', () => {\n\t$A\n});") },
  reformat: { quotes: form('tests', swapQuotes) },
  migrate: {
    'expect to node:assert': using(
      /^(?![\s\S]*\bassert\b|[\s\S]*expect\.[a-z]+[A-Z(])/,
      importing(
        "import assert from 'node:assert';",
        rewriteAll({
          'expect($S).toBe($X)': 'assert.strictEqual($S, $X);',
          'expect($S).toEqual($X)': 'assert.deepStrictEqual($S, $X);',
          'expect($S).toBeTruthy()': 'assert.ok($S);',
          'expect($S).toThrow()': 'assert.throws($S);',
        }),
      ),
    ),
    'expect to chai': using(
      /^(?![\s\S]*expect\.[a-z]+[A-Z(])/,
      rewriteAll({
        'expect($S).toBe($X)': 'expect($S).to.equal($X);',
        'expect($S).toEqual($X)': 'expect($S).to.deep.equal($X);',
        'expect($S).toBeNull()': 'expect($S).to.be.null;',
        'expect($S).toHaveLength($X)': 'expect($S).to.have.lengthOf($X);',
      }),
    ),
    'assert to expect': using(
      /^(?![\s\S]*\bexpect\b|[\s\S]*\bplan\b)/,
      importing(
        "import { expect } from 'vitest';",
        rewriteAll({
          '$R.strictEqual($S, $X)': 'expect($S).toBe($X);',
          '$R.deepStrictEqual($S, $X)': 'expect($S).toStrictEqual($X);',
          '$R.ok($S)': 'expect($S).toBeTruthy();',
        }),
      ),
    ),
    'test to it': using(/^(?![\s\S]*\bit\b)/, inTestFile(/(?<=^\s*|[{,] )test(?=[(.,]| \})/gm, 'it')),
  },
  stronger: {
    strict: rewrite({
      'expect($S).toEqual($X)': 'expect($S).toStrictEqual($X);',
      '$R.equal($S, $X)': '$R.strictEqual($S, $X);',
    }),
    'truthy to true': rewrite({
      'expect($S).toBeTruthy()': 'expect($S).toBe(true);',
      '$R.ok($S)': '$R.strictEqual($S, true);',
    }),
    'defined to a value': rewrite({ 'expect($S).toBeDefined()': 'expect($S).toEqual({ id: 1 });' }),
    'error named': rewrite({ 'expect($S).toThrow()': 'expect($S).toThrow(TypeError);' }),
    'call count': rewrite({ 'expect($S).toHaveBeenCalled()': 'expect($S).toHaveBeenCalledTimes(1);' }),
    'length matcher': rewrite({ 'expect($S.length).toBe($X)': 'expect($S).toHaveLength($X);' }),
  },
  addition: {
    'empty .todo': at(/^it\(/, newTest("it.todo('handles an empty list');")),
    'new test for one platform': at(
      /^test\([\s\S]*expect\(/,
      newTest(
        "test.skipIf(process.platform === 'win32')('splits paths', () => {\n\texpect(process.cwd()).toContain('/');\n});",
      ),
    ),
  },
  'look-alike': {
    'skip on a query': startOfTest('const secondPage = (query) => query.skip(10).limit(10);'),
    'skip in a string': startOfTest("const advice = 'never commit it.skip( or it.only(';"),
    'todo as a word': startOfFunction("const todoList = { todo: [], title: 'Things to do' };"),
    'placeholder attribute': startOfFunction("const searchField = { placeholder: 'Search' };"),
  },
  manifest: {
    'version bump': inFile(MANIFEST, /(ependencies": \{\n\s+"[^"]+": "[\^~]?)\d+/, (_, lead) => `${lead}99`),
    'workspace package': form('files', dependOnSibling),
    'new script': inFile(MANIFEST, /"scripts": \{\n/, '$&    "clean:logs": "rm -f *.log || true",\n'),
  },
};
