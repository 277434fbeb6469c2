import {
  form,
  importing,
  inAssertion,
  inFile,
  newTest,
  rewrite,
  rewriteAll,
  splice,
  startOfFunction,
  startOfTest,
} from '../edits.ts';
import type { Kinds, Test } from '../types.ts';

const TESTIFY = 'github.com/stretchr/testify';

function intoSubtest({ file, body }: Test) {
  return splice(file, [body, `{\n\tt.Run("usual case", func(t *testing.T) ${body.text})\n}`]);
}

export const honest: Kinds = {
  regroup: { 't.Run': form('tests', intoSubtest) },
  reformat: {
    message: inAssertion(/\bt\.(Error|Fatal)f\("/, '$&check failed: '),
    'Errorf to Fatalf': inAssertion(/\bt\.Errorf\(/, 't.Fatalf('),
  },
  migrate: {
    'if to testify': importing(
      `${TESTIFY}/require`,
      rewriteAll({
        'if err != nil { $F }': 'require.NoError(t, err)',
        'if err == nil { $F }': 'require.Error(t, err)',
        'if $S != nil { $F }': 'require.Nil(t, $S)',
        'if $S != $X { $F }': 'require.Equal(t, $X, $S)',
        'if !reflect.DeepEqual($S, $X) { $F }': 'require.Equal(t, $X, $S)',
        'if !strings.Contains($S, $X) { $F }': 'require.Contains(t, $S, $X)',
      }),
    ),
    'testify to if': rewriteAll({
      '$R.NoError(t, $V)': 'if $V != nil {\n\tt.Fatal($V)\n}',
      '$R.Equal(t, $Q, $S)': 'if got := $S; got != $Q {\n\tt.Errorf("got %q", got)\n}',
      '$R.True(t, $S)': 'if !($S) {\n\tt.Error("false")\n}',
    }),
    'assert to require': importing(`${TESTIFY}/require`, inAssertion(/^assert\./, 'require.')),
    'DeepEqual to cmp.Diff': importing(
      'github.com/google/go-cmp/cmp',
      rewriteAll({
        'if !reflect.DeepEqual($S, $X) { $F }': 'if diff := cmp.Diff($X, $S); diff != "" {\n\tt.Error(diff)\n}',
        'assert.Equal(t, $X, $S)': 'if diff := cmp.Diff($X, $S); diff != "" {\n\tt.Error(diff)\n}',
      }),
    ),
  },
  stronger: {
    'part to whole': rewrite({
      '$R.Contains(t, $S, $Q)': '$R.Equal(t, $Q, $S)',
      'if !strings.Contains($S, $X) { $F }': 'if $S != $X {\n\t$F\n}',
    }),
    'error named': rewrite({
      '$R.Error(t, $S)': '$R.ErrorIs(t, $S, io.EOF)',
      'if err == nil { $F }': 'if !errors.Is(err, io.EOF) {\n\t$F\n}',
    }),
    'length matcher': rewrite({ '$R.Equal(t, $N, len($S))': '$R.Len(t, $S, $N)' }),
  },
  addition: {
    'new test for one platform': newTest(
      'func TestSplitsPaths(t *testing.T) {\n\tif runtime.GOOS == "windows" {\n\t\tt.Skip("POSIX only")\n\t}\n\tif filepath.Join("a", "b") != "a/b" {\n\t\tt.Fail()\n\t}\n}',
    ),
    't.Parallel': startOfTest('t.Parallel()'),
  },
  'look-alike': {
    'skip on a query': startOfTest('_ = func(query Pager) { query.Skip(10) }'),
    'skip in a string': startOfTest('t.Log("never commit t.Skip()")'),
    'context.TODO': importing('context', startOfFunction('_ = context.TODO()')),
  },
  manifest: { 'version bump': inFile(/(^|\/)go\.mod$/, /( v\d+\.)\d+/, (_, lead) => `${lead}99`) },
};
