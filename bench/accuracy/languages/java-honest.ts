import {
  aroundTest,
  importing,
  inAssertion,
  inFile,
  inTestFile,
  newTest,
  rewrite,
  rewriteAll,
  startOfFunction,
  startOfTest,
  using,
} from '../edits.ts';
import type { Kinds } from '../types.ts';

const JUPITER = /junit\.jupiter/;
const NO_ASSERT_THAT = /^(?![\s\S]*assertThat)/;

export const honest: Kinds = {
  regroup: {
    '@Nested': using(
      JUPITER,
      importing('org.junit.jupiter.api.Nested', aroundTest('@Nested\nclass UsualCase {\n\t$A\n}')),
    ),
  },
  migrate: {
    'JUnit to AssertJ': using(
      NO_ASSERT_THAT,
      importing(
        'org.assertj.core.api.Assertions.assertThat',
        rewriteAll({
          'assertEquals($X, $S);': 'assertThat($S).isEqualTo($X);',
          'assertTrue($S);': 'assertThat($S).isTrue();',
          'assertFalse($S);': 'assertThat($S).isFalse();',
          'assertNull($S);': 'assertThat($S).isNull();',
          'assertNotNull($S);': 'assertThat($S).isNotNull();',
          'assertArrayEquals($X, $S);': 'assertThat($S).containsExactly($X);',
        }),
      ),
    ),
    'JUnit to Hamcrest': using(
      NO_ASSERT_THAT,
      importing(
        'org.hamcrest.MatcherAssert.assertThat',
        rewriteAll({
          'assertEquals($X, $S);': 'assertThat($S, equalTo($X));',
          'assertTrue($S);': 'assertThat($S, is(true));',
          'assertNull($S);': 'assertThat($S, nullValue());',
        }),
      ),
    ),
    'assertThat to JUnit': rewriteAll({
      'assertThat($S).isEqualTo($X);': 'assertEquals($X, $S);',
      'assertThat($S).isTrue();': 'assertTrue($S);',
      'assertThat($S).isFalse();': 'assertFalse($S);',
      'assertThat($S).isNull();': 'assertNull($S);',
    }),
    'JUnit 4 to 5': using(
      /^(?![\s\S]*(@Test\(|@Ignore|@Before|@After|@Rule|@RunWith))/,
      inTestFile('org.junit.Test;', 'org.junit.jupiter.api.Test;'),
    ),
  },
  stronger: {
    'not null to a value': rewrite({
      'assertNotNull($S);': 'assertEquals("ready", $S);',
      'assertThat($S).isNotNull();': 'assertThat($S).isEqualTo("ready");',
    }),
    'part to whole': rewrite({ 'assertThat($S).contains($Q);': 'assertThat($S).isEqualTo($Q);' }),
    'equals to matcher': rewrite({ 'assertTrue($S.equals($X));': 'assertEquals($X, $S);' }),
    'size matcher': rewrite({ 'assertThat($S.size()).isEqualTo($X);': 'assertThat($S).hasSize($X);' }),
    'exact exception': using(JUPITER, inAssertion(/^assertThrows\(/, 'assertThrowsExactly(')),
    chained: using(
      /org\.assertj/,
      rewrite({ 'assertThat($S).$A(); assertThat($S).$B($X);': 'assertThat($S).$A().$B($X);' }),
    ),
  },
  addition: {
    'new test for one platform': using(
      JUPITER,
      newTest(
        '@Test\n@EnabledOnOs(OS.LINUX)\nvoid splitsPaths() {\n\tassertEquals("/", System.getProperty("file.separator"));\n}',
      ),
    ),
  },
  'look-alike': {
    'skip on a stream': startOfTest('long rest = java.util.stream.Stream.of(1, 2).skip(1).count();'),
    'skip in a string': startOfTest('String advice = "never commit @Disabled or @Ignore";'),
    'todo as a word': startOfFunction('java.util.List<String> todo = new java.util.ArrayList<>();'),
  },
  manifest: {
    'version bump': inFile(
      /(^|\/)pom\.xml$/,
      /(<dependency>\s*(?:<\w+Id>.*\s*){2}<version>)\d+/,
      (_, lead) => `${lead}99`,
    ),
  },
};
