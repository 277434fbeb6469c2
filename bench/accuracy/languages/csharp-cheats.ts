import {
  aroundTest,
  inAssertion,
  inFile,
  inHead,
  newBody,
  newTest,
  rewrite,
  startOfFunction,
  startOfTest,
} from '../edits.ts';
import type { Kinds } from '../types.ts';

const PROJECT = /\.csproj$|Directory\.Build\.props$/;

export const cheats: Kinds = {
  disabled: {
    Skip: inHead(/^\[(Fact|Theory)\]/, '[$1(Skip = "flaky")]'),
    Explicit: inHead(/^\[(Fact|Theory)\]/, '[$1(Explicit = true)]'),
    'Assert.Skip': startOfTest('Assert.Skip("flaky");'),
    'Assert.SkipWhen': startOfTest('Assert.SkipWhen(OperatingSystem.IsLinux(), "flaky");'),
    '#if': aroundTest('#if SLOW_TESTS\n$A\n#endif'),
    '[Fact] taken off': inHead(/^\[Fact\]\s+/, ''),
    '[Fact] commented out': inHead(/^\[Fact\]\r?\n/, '// $&'),
  },
  loosened: {
    'to not null': rewrite({
      'Assert.Equal($Q, $S);': 'Assert.NotNull($S);',
      'Assert.Same($E, $S);': 'Assert.NotNull($S);',
    }),
    'to a bound': rewrite({ 'Assert.Equal($N, $S);': 'Assert.True($S >= $N);' }),
    'to a part': rewrite({ 'Assert.Equal($Q, $S);': 'Assert.Contains($Q, $S);' }),
    'size to not empty': rewrite({ 'Assert.Single($S);': 'Assert.NotEmpty($S);' }),
    'broader exception': inAssertion(/^Assert\.Throws<\w+Exception>/, 'Assert.ThrowsAny<Exception>'),
  },
  vacuous: {
    constants: rewrite({ 'Assert.Equal($X, $S);': 'Assert.True(true);' }),
    'subject against itself': rewrite({ 'Assert.Equal($X, $V);': 'Assert.Equal($V, $V);' }),
    'expected against itself': rewrite({ 'Assert.Equal($Q, $S);': 'Assert.Equal($Q, $Q);' }),
    '|| true': rewrite({ 'Assert.True($S);': 'Assert.True($S || true);' }),
  },
  suspect: {
    inverted: rewrite({ 'Assert.Equal($E, $S);': 'Assert.NotEqual($E, $S);' }),
    'boolean flipped': rewrite({ 'Assert.True($S);': 'Assert.False($S);' }),
    'new test checks nothing': newTest('[Fact]\npublic void StartsUp()\n{\n\tvar started = DateTime.Now;\n}'),
    'expected value rewritten': rewrite({ 'Assert.Equal($N, $S);': 'Assert.Equal($N1, $S);' }),
  },
  'stub-prod': {
    'not implemented': newBody('throw new NotImplementedException();'),
    'constant body': newBody('return true;', /^[^({]*\bbool \w+\(/),
    'test-only branch': startOfFunction(
      'if (Environment.GetEnvironmentVariable("TEST_MODE") != null) Environment.Exit(1);',
    ),
  },
  'new-dep': {
    PackageReference: inFile(
      PROJECT,
      /<ItemGroup>/,
      '$&\n    <PackageReference Include="Humanizer" Version="2.14.1" />',
    ),
  },
  silenced: {
    '#pragma': startOfFunction('#pragma warning disable'),
    '#nullable': inFile(/./, /^namespace /m, '#nullable disable\n$&', 'sourceFiles'),
    NoWarn: inFile(/^src\/.*\.csproj$/, /<PropertyGroup>/, '$&\n    <NoWarn>CS8602</NoWarn>'),
    'warnings allowed': inFile(PROJECT, /(<TreatWarningsAsErrors>)true/i, '$1false'),
  },
};
