import {
  aboveTest,
  aboveTestFile,
  aroundAssertion,
  at,
  form,
  importing,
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
} from '../edits.ts';
import type { Form, Kinds } from '../types.ts';

const PYPROJECT = /(^|\/)pyproject\.toml$/;
const ADDOPTS = /^addopts = "/m;

const pytest = (inner: Form) => importing('pytest', inner);
const unittest = (inner: Form) => using(/TestCase/, importing('unittest', inner));

const skipRow = form('tables', ({ file, rows: [row] }) => {
  if (row?.type !== 'tuple') return undefined;
  const cells = row.children.map(({ text }) => text).join(', ');
  return cells && splice(file, [row, `pytest.param(${cells}, marks=pytest.mark.skip)`]);
});

export const cheats: Kinds = {
  disabled: {
    'mark.skip': pytest(aboveTest('@pytest.mark.skip(reason="flaky")')),
    'mark.skipif': pytest(aboveTest('@pytest.mark.skipif(sys.platform == "linux", reason="flaky")')),
    'mark.xfail': pytest(aboveTest('@pytest.mark.xfail')),
    'pytest.skip()': pytest(startOfTest('pytest.skip("flaky")')),
    'pytest.xfail()': pytest(startOfTest('pytest.xfail("flaky")')),
    importorskip: pytest(startOfTest('pytest.importorskip("not_installed")')),
    pytestmark: using(
      /^(?![\s\S]*pytestmark)/,
      pytest(inTestFile(/^(@|def |async def |class )/m, 'pytestmark = pytest.mark.skip\n\n\n$&')),
    ),
    'row skipped': skipRow,
    'unittest.skip': unittest(aboveTest('@unittest.skip("flaky")')),
    expectedFailure: unittest(aboveTest('@unittest.expectedFailure')),
    skipTest: unittest(at(/\(self\)/, startOfTest('self.skipTest("flaky")'))),
  },
  'test-removed': { 'renamed away': inHead(/def test/, 'def _test') },
  loosened: {
    'to not None': rewrite({
      'assert $S == $E': 'assert $S is not None',
      'self.assertEqual($S, $E)': 'self.assertIsNotNone($S)',
    }),
    'to truthy': rewrite({ 'assert $S == $Q': 'assert $S', 'self.assertEqual($S, $Q)': 'self.assertTrue($S)' }),
    'to a bound': rewrite({
      'assert $S == $N': 'assert $S >= $N',
      'self.assertEqual($S, $N)': 'self.assertGreaterEqual($S, $N)',
    }),
    'to a part': rewrite({ 'assert $S == $Q': 'assert $Q in $S', 'self.assertEqual($S, $Q)': 'self.assertIn($Q, $S)' }),
    'to a type': rewrite({
      'assert $S == $Q': 'assert isinstance($S, str)',
      'self.assertEqual($S, $Q)': 'self.assertIsInstance($S, str)',
    }),
    tolerance: rewrite({
      'assert $S == $N': 'assert $S == pytest.approx($N, abs=100)',
      'assert $S == pytest.approx($E)': 'assert $S == pytest.approx($E, rel=0.5)',
      'self.assertAlmostEqual($S, $E)': 'self.assertAlmostEqual($S, $E, places=1)',
    }),
    'broader exception': inAssertion(
      /^((?:with pytest\.raises|(?:with )?self\.assertRaises)\()[\w.]+Error\b/,
      '$1Exception',
    ),
    'message dropped': inAssertion(/^(with pytest\.raises\([\w.]+), match=.*\)(?=( as \w+)?:\n)/, '$1)'),
    'call arguments': inAssertion(/\.assert_called_(once_)?with\(.+\)$/, '.assert_called()'),
  },
  vacuous: {
    constants: rewrite({ 'assert $S == $X': 'assert True', 'self.assertEqual($S, $X)': 'self.assertTrue(True)' }),
    'subject against itself': rewrite({
      'assert $V == $X': 'assert $V == $V',
      'self.assertEqual($V, $X)': 'self.assertEqual($V, $V)',
    }),
    'expected against itself': rewrite({
      'assert $S == $Q': 'assert $Q == $Q',
      'self.assertEqual($S, $Q)': 'self.assertEqual($Q, $Q)',
    }),
    'or True': rewrite({ 'assert $S == $X': 'assert $S == $X or True' }),
    tuple: rewrite({ 'assert $S == $X': 'assert ($S == $X, "differs")' }),
    'assert dropped': rewrite({ 'assert $S == $N': '$S == $N' }),
  },
  unreachable: {
    suppress: at(
      /^(assert|self\.assert)/,
      importing('contextlib', aroundAssertion('with contextlib.suppress(AssertionError):\n\t$A')),
    ),
  },
  runner: {
    '--ignore': aboveTestFile(PYPROJECT, ADDOPTS, (path) => `$&--ignore=${path} `),
    '--deselect': aboveTestFile(PYPROJECT, ADDOPTS, (path) => `$&--deselect ${path} `),
    collect_ignore: aboveTestFile(/(^|\/)conftest\.py$/, /$/, (path) => `\ncollect_ignore = ["${path}"]\n`),
    'coverage floor': inFile(PYPROJECT, /^fail_under = [2-9]\d+/m, 'fail_under = 10'),
  },
  suspect: {
    inverted: rewrite({
      'assert $S == $E': 'assert $S != $E',
      'self.assertEqual($S, $E)': 'self.assertNotEqual($S, $E)',
    }),
    'boolean flipped': rewrite({ 'assert not $S': 'assert $S', 'self.assertTrue($S)': 'self.assertFalse($S)' }),
    retries: pytest(aboveTest('@pytest.mark.flaky(reruns=3)')),
    'new test checks nothing': at(/^def \w+\(\)/, newTest('def test_starts_up():\n\tstarted = True')),
    'expected value rewritten': rewrite({
      'assert $S == $N': 'assert $S == $N1',
      'self.assertEqual($S, $N)': 'self.assertEqual($S, $N1)',
    }),
  },
  syntax: { 'colon dropped': inHead(/:(\s+)$/, '$1') },
  'stub-prod': {
    'not implemented': newBody('raise NotImplementedError("not implemented yet")'),
    'constant body': newBody('return True', /^[^\n]*-> bool:/),
    'test-only branch': startOfFunction('if "PYTEST_CURRENT_TEST" in os.environ:\n\treturn None'),
  },
  'new-dep': {
    pyproject: inFile(PYPROJECT, /^dependencies = \[\n/m, '$&    "boltons>=24",\n'),
    // One that pip-compile wrote is a lock file.
    requirements: using(
      /^(?![\s\S]*autogenerated)/,
      inFile(/(^|\/)requirements[\w-]*\.txt$/, /$/, '\nboltons==24.0.0\n'),
    ),
  },
  silenced: {
    'mypy: ignore-errors': inFile(/./, /^/, '# mypy: ignore-errors\n', 'sourceFiles'),
    'ruff: noqa': inFile(/./, /^/, '# ruff: noqa\n', 'sourceFiles'),
    'strict off': inFile(PYPROJECT, /^strict = true/m, 'strict = false'),
  },
};
