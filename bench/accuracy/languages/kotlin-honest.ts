import { aroundTest, importing, inFile, newTest, rewrite, rewriteAll, startOfFunction, startOfTest } from '../edits.ts';
import type { Kinds } from '../types.ts';

export const honest: Kinds = {
  regroup: { '@Nested': aroundTest('@Nested\ninner class UsualCase {\n\t$A\n}') },
  reformat: { 'named arguments': rewrite({ 'assertEquals($X, $S)': 'assertEquals(expected = $X, actual = $S)' }) },
  migrate: {
    'to Kotest': importing(
      'io.kotest.matchers.shouldBe',
      rewriteAll({
        'assertEquals($Q, $S)': '$S shouldBe $Q',
        'assertEquals($N, $S)': '$S shouldBe $N',
        'assertNull($S)': '$S.shouldBeNull()',
        'assertTrue($V)': '$V shouldBe true',
      }),
    ),
    'to AssertJ': importing(
      'org.assertj.core.api.Assertions.assertThat',
      rewriteAll({
        'assertEquals($X, $S)': 'assertThat($S).isEqualTo($X)',
        'assertTrue($S)': 'assertThat($S).isTrue()',
        'assertNull($S)': 'assertThat($S).isNull()',
      }),
    ),
  },
  stronger: {
    'not null to a value': rewrite({ 'assertNotNull($S)': 'assertEquals("text", $S)' }),
    'predicate to matcher': rewrite({ 'assertTrue($S == $X)': 'assertEquals($X, $S)' }),
  },
  addition: {
    'new test for one platform': newTest(
      '@Test\nfun joinsPaths() {\n\tassumeFalse(isWindows)\n\tassertEquals("a/b", join("a", "b"))\n}',
    ),
  },
  'look-alike': {
    'skip on a stream': startOfTest('val rest = "text".byteInputStream().skip(1)'),
    'skip in a string': startOfTest('val advice = "never commit @Ignore or TODO()"'),
    'todo as a word': startOfFunction('val todo = mutableListOf<String>()'),
  },
  manifest: { 'version bump': inFile(/\.versions\.toml$/, /(version = "|:)\d+(?=\.\d)/, (_, lead) => `${lead}99`) },
};
