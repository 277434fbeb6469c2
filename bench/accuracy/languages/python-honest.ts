import {
  around,
  at,
  form,
  importing,
  inAssertion,
  inFile,
  newTest,
  type Replacement,
  rewrite,
  rewriteAll,
  splice,
  startOfFunction,
  startOfTest,
} from '../edits.ts';
import type { Kinds, Test } from '../types.ts';

const FUNCTION = /^(async )?def \w+\((?!self)/;

function intoClass({ file, node }: Test) {
  const method = node.text.replace(/\((\))?/, (_, close) => (close ? '(self)' : '(self, '));
  return !/"""|'''|`/.test(method) && around(file, node, 'class TestUsualCase:\n\t$A', { A: method });
}

function swapQuotes({ file, node }: Test) {
  const strings = node.find(/^string$/).filter(({ text }) => /^(['"])[^'"\\]+\1$/.test(text));
  const swap = (quote: string) => (quote === '"' ? "'" : '"');
  return splice(file, ...strings.map((string): Replacement => [string, string.text.replace(/['"]/g, swap)]));
}

export const honest: Kinds = {
  regroup: { class: at(FUNCTION, form('tests', intoClass)) },
  reformat: {
    quotes: form('tests', swapQuotes),
    parentheses: rewrite({ 'assert $S == $X': 'assert (\n\t$S\n\t== $X\n)' }),
    message: rewrite({ 'assert $S == $X': 'assert $S == $X, "the values differ"' }),
  },
  migrate: {
    'unittest to pytest': rewriteAll({
      'self.assertEqual($S, $X)': 'assert ($S) == ($X)',
      'self.assertTrue($S)': 'assert ($S)',
      'self.assertFalse($S)': 'assert not ($S)',
      'self.assertIsNone($S)': 'assert ($S) is None',
      'self.assertIn($X, $S)': 'assert ($X) in ($S)',
      'self.assertIsInstance($S, $X)': 'assert isinstance($S, $X)',
    }),
    'assertRaises to raises': importing(
      'pytest',
      inAssertion(/^with self\.assertRaises(\([\w.]+\):)/, 'with pytest.raises$1'),
    ),
    'pytest to unittest': importing(
      'unittest',
      rewriteAll({
        'assert $S == $X': 'unittest.TestCase().assertEqual($S, $X)',
        'assert $S is None': 'unittest.TestCase().assertIsNone($S)',
        'assert $X in $S': 'unittest.TestCase().assertIn($X, $S)',
      }),
    ),
  },
  stronger: {
    'not None to a value': rewrite({
      'assert $S is not None': 'assert $S == "ready"',
      'self.assertIsNotNone($S)': 'self.assertEqual($S, "ready")',
    }),
    'part to whole': rewrite({
      'assert $Q in $S': 'assert $S == $Q',
      'self.assertIn($Q, $S)': 'self.assertEqual($S, $Q)',
    }),
    'falsy to False': rewrite({
      'assert not $S.$A': 'assert $S.$A is False',
      'self.assertFalse($S)': 'self.assertIs($S, False)',
    }),
    'message added': inAssertion(/^(with pytest\.raises\([\w.]+)\)/, '$1, match="invalid")'),
    'sides swapped': rewrite({
      'assert $S == $Q': 'assert $Q == $S',
      'self.assertEqual($S, $Q)': 'self.assertEqual($Q, $S)',
    }),
  },
  addition: {
    'new test for one platform': at(
      FUNCTION,
      importing(
        'pytest',
        newTest(
          '@pytest.mark.skipif(os.name == "nt", reason="POSIX only")\ndef test_splits_paths():\n\tassert "/" in os.getcwd()',
        ),
      ),
    ),
  },
  'look-alike': {
    'skip on a query': startOfTest('second_page = lambda query: query.skip(10).limit(10)'),
    'skip in a string': startOfTest('advice = "never commit @pytest.mark.skip or pytest.skip()"'),
    'todo as a word': startOfFunction('todo = {"placeholder": "Search"}'),
  },
  manifest: {
    'version bump': inFile(
      /(^|\/)(requirements[\w-]*\.txt|pyproject\.toml)$/,
      /(\w[=>]=)\d+/,
      (_, lead) => `${lead}99`,
    ),
  },
};
