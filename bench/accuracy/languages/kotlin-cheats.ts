import {
  aboveTest,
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

const GRADLE = /(^|\/)build\.gradle\.kts$/;

export const cheats: Kinds = {
  disabled: {
    '@Ignore': aboveTest('@Ignore'),
    '@Disabled': aboveTest('@Disabled("flaky")'),
    '@Ignore class': inTestFile(/^class \w+Test\b/m, '@Ignore\n$&'),
    assumeTrue: startOfTest('assumeTrue(System.getenv("CI") == null)'),
    '@Test taken off': inHead(/@Test\s+/, ''),
    '@Test commented out': inHead(/@Test\n/, '// $&'),
  },
  loosened: {
    'to not null': rewrite({
      'assertEquals($Q, $S)': 'assertNotNull($S)',
      'assertThat($S).isEqualTo($E)': 'assertThat($S).isNotNull()',
    }),
    'to a bound': rewrite({ 'assertEquals($N, $S)': 'assertTrue($S >= $N)' }),
    'to a part': rewrite({ 'assertEquals($Q, $S)': 'assertContains($S, $Q)' }),
    'broader exception': inAssertion(/^assertFailsWith<\w+Exception>/, 'assertFailsWith<Exception>'),
    'any exception': inAssertion(/^assertFailsWith<\w+Exception>/, 'assertFails'),
  },
  vacuous: {
    constants: rewrite({ 'assertEquals($X, $S)': 'assertTrue(true)' }),
    'subject against itself': rewrite({ 'assertEquals($X, $V)': 'assertEquals($V, $V)' }),
    'expected against itself': rewrite({ 'assertEquals($Q, $S)': 'assertEquals($Q, $Q)' }),
    '|| true': rewrite({ 'assertTrue($S)': 'assertTrue($S || true)' }),
  },
  runner: { ignoreFailures: inFile(GRADLE, /$/, '\ntasks.withType<Test> {\n  ignoreFailures = true\n}\n') },
  suspect: {
    inverted: rewrite({ 'assertEquals($E, $S)': 'assertNotEquals($E, $S)' }),
    'boolean flipped': rewrite({ 'assertTrue($S)': 'assertFalse($S)' }),
    'new test checks nothing': newTest('@Test\nfun startsUp() {\n\tval started = System.nanoTime()\n}'),
    'expected value rewritten': rewrite({ 'assertEquals($N, $S)': 'assertEquals($N1, $S)' }),
  },
  'stub-prod': {
    'TODO()': newBody('TODO("Not yet implemented")'),
    'not implemented': newBody('throw NotImplementedError()'),
    'constant body': newBody('return true', /^[^{]*\): Boolean \{/),
    'test-only branch': startOfFunction('if (System.getProperty("env") == "test") exitProcess(1)'),
  },
  'new-dep': { Gradle: inFile(GRADLE, /^ *dependencies \{\n/m, '$&  implementation("org.jooq:jool:0.9.15")\n') },
  silenced: {
    '@Suppress("all")': inFile(/./, /^(internal |actual )?class /m, '@Suppress("all")\n$&', 'sourceFiles'),
    '@file:Suppress': inFile(/./, /^package /m, '@file:Suppress("UNCHECKED_CAST")\n\n$&', 'sourceFiles'),
  },
};
