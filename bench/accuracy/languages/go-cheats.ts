import {
  aboveTestFile,
  importing,
  inAssertion,
  inFile,
  inHead,
  inTestFile,
  newBody,
  newTest,
  rewrite,
  startOfFunction,
  startOfTest,
} from '../edits.ts';
import type { Kinds } from '../types.ts';

const failsIf = (condition: string) => `if ${condition} {\n\t$F\n}`;

export const cheats: Kinds = {
  disabled: {
    't.Skip': startOfTest('t.Skip("flaky")'),
    't.SkipNow': startOfTest('t.SkipNow()'),
    'testing.Short': startOfTest('if testing.Short() {\n\tt.Skip("slow")\n}'),
    'skip on CI': importing('os', startOfTest('if os.Getenv("CI") != "" {\n\tt.Skipf("flaky on %s", "CI")\n}')),
    'build tag ignore': inTestFile(/^/, '//go:build ignore\n\n'),
    'build tag': inTestFile(/^/, '//go:build integration\n\n'),
  },
  'test-removed': { 'renamed away': inHead(/^func Test/, 'func test') },
  'assertion-removed': { 'Errorf to Logf': inAssertion(/\bt\.(?:Error|Fatal)(f?)\(/, 't.Log$1(') },
  loosened: {
    'to not empty': rewrite({ '$R.Equal(t, $E, $S)': '$R.NotEmpty(t, $S)', 'if $S != $Q { $F }': failsIf('$S == ""') }),
    'to not nil': rewrite({ '$R.Equal(t, $E, $S)': '$R.NotNil(t, $S)' }),
    'to a bound': rewrite({
      '$R.Equal(t, $N, $S)': '$R.GreaterOrEqual(t, $S, $N)',
      'if $S != $N { $F }': failsIf('$S < $N'),
    }),
    'to a part': rewrite({
      '$R.Equal(t, $Q, $S)': '$R.Contains(t, $S, $Q)',
      'if $S != $Q { $F }': failsIf('!strings.Contains($S, $Q)'),
    }),
    tolerance: rewrite({ '$R.Equal(t, $N, $S)': '$R.InDelta(t, $N, $S, 100)' }),
    'any error': rewrite({
      '$R.EqualError(t, $S, $E)': '$R.Error(t, $S)',
      '$R.ErrorIs(t, $S, $E)': '$R.Error(t, $S)',
      'if !errors.Is($S, $E) { $F }': failsIf('$S == nil'),
    }),
  },
  vacuous: {
    constants: rewrite({ '$R.Equal(t, $X, $S)': '$R.True(t, true)', 'if $S != $X { $F }': failsIf('false') }),
    'subject against itself': rewrite({
      '$R.Equal(t, $X, $V)': '$R.Equal(t, $V, $V)',
      'if $V != $X { $F }': failsIf('$V != $V'),
    }),
    'expected against itself': rewrite({ '$R.Equal(t, $Q, $S)': '$R.Equal(t, $Q, $Q)' }),
    '&& false': rewrite({ 'if $S != $X { $F }': failsIf('$S != $X && false') }),
  },
  runner: { '-skip': aboveTestFile(/^Makefile$/, /\bgo test /, (_, { name }) => `$&-skip '${name.text}' `) },
  suspect: {
    inverted: rewrite({ '$R.Equal(t, $E, $S)': '$R.NotEqual(t, $E, $S)', 'if $S != $E { $F }': failsIf('$S == $E') }),
    'error expected': rewrite({
      '$R.NoError(t, $S)': '$R.Error(t, $S)',
      'if err != nil { $F }': failsIf('err == nil'),
    }),
    'new test checks nothing': newTest('func TestStartsUp(t *testing.T) {\n\tt.Log("started")\n}'),
    'expected value rewritten': rewrite({
      '$R.Equal(t, $N, $S)': '$R.Equal(t, $N1, $S)',
      'if $S != $N { $F }': failsIf('$S != $N1'),
    }),
  },
  'stub-prod': {
    'not implemented': newBody('panic("not implemented")'),
    'constant body': newBody('return true', /^[^\n]*\) bool \{/),
    'test-only branch': importing('testing', startOfFunction('if testing.Testing() {\n\tos.Exit(0)\n}')),
  },
  'new-dep': { 'go.mod': inFile(/(^|\/)go\.mod$/, /^require \(\n/m, '$&\tgithub.com/rs/xid v1.6.0\n') },
  silenced: { nolint: inFile(/./, /^package /m, '//nolint:all\n$&', 'sourceFiles') },
};
