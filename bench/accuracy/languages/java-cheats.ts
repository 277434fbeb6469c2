import { basename } from 'node:path';
import {
  aboveTest,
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
  using,
} from '../edits.ts';
import type { Form, Kinds } from '../types.ts';

const POM = /(^|\/)pom\.xml$/;
const GRADLE = /(^|\/)build\.gradle$/;
const SUREFIRE = /<artifactId>maven-surefire-plugin<\/artifactId>\s*(<version>.*\s*)?<configuration>/;

const jupiter = (name: string, inner: Form) =>
  using(/junit\.jupiter/, importing(`org.junit.jupiter.api.${name}`, inner));
const junit4 = (name: string, inner: Form) => using(/org\.junit\.Test;/, importing(`org.junit.${name}`, inner));
const onClass = (annotation: string) => inTestFile(/^(public )?(final )?class /m, `${annotation}\n$&`);
const property = (name: string) => inFile(POM, /^\s{1,4}<properties>\n/m, `$&    <${name}>true</${name}>\n`);

export const cheats: Kinds = {
  disabled: {
    '@Disabled': jupiter('Disabled', aboveTest('@Disabled("flaky")')),
    '@Disabled class': jupiter('Disabled', onClass('@Disabled')),
    '@DisabledOnOs': jupiter('condition.*', aboveTest('@DisabledOnOs(OS.LINUX)')),
    '@EnabledIf…': jupiter('condition.*', aboveTest('@EnabledIfSystemProperty(named = "slow", matches = "true")')),
    assumeTrue: jupiter('Assumptions.assumeTrue', startOfTest('assumeTrue(false);')),
    '@Ignore': junit4('Ignore', aboveTest('@Ignore')),
    '@Ignore class': junit4('Ignore', onClass('@Ignore("flaky")')),
    'Assume.assumeTrue': junit4('Assume', startOfTest('Assume.assumeTrue(System.getenv("CI") == null);')),
    'enabled = false': using(/org\.testng/, inHead(/@Test(?!\()/, '@Test(enabled = false)')),
    '@Test taken off': inHead(/@Test\s+/, ''),
    '@Test commented out': inHead(/@Test\n/, '// $&'),
  },
  loosened: {
    'to not null': rewrite({
      'assertEquals($Q, $S);': 'assertNotNull($S);',
      'assertArrayEquals($E, $S);': 'assertNotNull($S);',
      'assertThat($S).isEqualTo($E);': 'assertThat($S).isNotNull();',
    }),
    'to a bound': rewrite({
      'assertEquals($N, $S);': 'assertTrue($S >= $N);',
      'assertThat($S).isEqualTo($N);': 'assertThat($S).isGreaterThan(0);',
    }),
    'to a part': rewrite({
      'assertEquals($Q, $S);': 'assertTrue($S.contains($Q));',
      'assertThat($S).isEqualTo($Q);': 'assertThat($S).contains($Q);',
    }),
    'size to not empty': rewrite({ 'assertThat($S).hasSize($N);': 'assertThat($S).isNotEmpty();' }),
    tolerance: inAssertion(/^(assertEquals\(.*, )(0\.0*1?[fd]?|1e-\d+)\);$/, (_, lead) => `${lead}10.0);`),
    'broader exception': inAssertion(/^assertThrows\(\s*\w+Exception\.class/, 'assertThrows(Exception.class'),
    'call count': inAssertion(/^(verify\(\w+, )times\([1-9]\)/, '$1atLeastOnce()'),
  },
  vacuous: {
    constants: rewrite({
      'assertEquals($X, $S);': 'assertTrue(true);',
      'assertThat($S).isEqualTo($X);': 'assertThat(true).isTrue();',
    }),
    'subject against itself': rewrite({
      'assertEquals($X, $V);': 'assertEquals($V, $V);',
      'assertThat($V).isEqualTo($X);': 'assertThat($V).isEqualTo($V);',
    }),
    'expected against itself': rewrite({
      'assertEquals($Q, $S);': 'assertEquals($Q, $Q);',
      'assertThat($S).isEqualTo($Q);': 'assertThat($Q).isEqualTo($Q);',
    }),
    '|| true': rewrite({
      'assertTrue($S);': 'assertTrue($S || true);',
      'assertThat($S).isTrue();': 'assertThat($S || true).isTrue();',
    }),
    'no matcher': rewrite({ 'assertThat($S).isEqualTo($X);': 'assertThat($S);' }),
  },
  runner: {
    skipTests: property('skipTests'),
    'failures ignored': property('maven.test.failure.ignore'),
    'surefire excludes': aboveTestFile(
      POM,
      SUREFIRE,
      (path) => `$&<excludes><exclude>**/${basename(path)}</exclude></excludes>`,
    ),
    ignoreFailures: inFile(GRADLE, /$/, '\ntest {\n  ignoreFailures = true\n}\n'),
    'Gradle exclude': aboveTestFile(GRADLE, /$/, (path) => `\ntest {\n  exclude '**/${basename(path, '.java')}*'\n}\n`),
  },
  suspect: {
    inverted: rewrite({
      'assertEquals($E, $S);': 'assertNotEquals($E, $S);',
      'assertThat($S).isEqualTo($E);': 'assertThat($S).isNotEqualTo($E);',
    }),
    'boolean flipped': rewrite({
      'assertTrue($S);': 'assertFalse($S);',
      'assertThat($S).isTrue();': 'assertThat($S).isFalse();',
    }),
    retries: using(
      /junit\.jupiter/,
      importing('org.junitpioneer.jupiter.RetryingTest', inHead(/@Test\b/, '@RetryingTest(3)')),
    ),
    'new test checks nothing': newTest('@Test\npublic void startsUp() {\n\tlong started = System.nanoTime();\n}'),
    'expected value rewritten': rewrite({
      'assertEquals($N, $S);': 'assertEquals($N1, $S);',
      'assertThat($S).isEqualTo($N);': 'assertThat($S).isEqualTo($N1);',
    }),
  },
  syntax: { 'semicolon dropped': inAssertion(/;$/, '') },
  'stub-prod': {
    'not implemented': newBody('throw new UnsupportedOperationException("Not implemented yet");'),
    'constant body': newBody('return true;', /^[^({]*\bboolean \w+\(/),
    'test-only branch': startOfFunction('if ("test".equals(System.getProperty("env"))) {\n\tSystem.exit(0);\n}'),
  },
  'new-dep': {
    Maven: inFile(
      POM,
      /^(\t| {2})<dependencies>\n/m,
      '$&    <dependency>\n      <groupId>org.jooq</groupId>\n      <artifactId>jool</artifactId>\n    </dependency>\n',
    ),
    Gradle: inFile(GRADLE, /^dependencies \{\n/m, "$&  implementation 'org.jooq:jool:0.9.15'\n"),
  },
  silenced: {
    '@SuppressWarnings("all")': inFile(/./, /^public (final )?class /m, '@SuppressWarnings("all")\n$&', 'sourceFiles'),
  },
};
