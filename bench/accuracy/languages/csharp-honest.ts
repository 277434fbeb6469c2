import {
  aroundTest,
  importing,
  inFile,
  inHead,
  newTest,
  rewrite,
  rewriteAll,
  startOfFunction,
  startOfTest,
} from '../edits.ts';
import type { Kinds } from '../types.ts';

export const honest: Kinds = {
  regroup: { 'inner class': aroundTest('public class UsualCase\n{\n\t$A\n}') },
  reformat: {
    message: rewrite({ 'Assert.True($S);': 'Assert.True($S, "it should hold");' }),
    'display name': inHead(/^\[Fact\]/, '[Fact(DisplayName = "Skip nothing")]'),
  },
  migrate: {
    'xUnit to FluentAssertions': importing(
      'FluentAssertions',
      rewriteAll({
        'Assert.Equal($X, $V);': '$V.Should().Be($X);',
        'Assert.True($V);': '$V.Should().BeTrue();',
        'Assert.Null($V);': '$V.Should().BeNull();',
        'Assert.NotNull($V);': '$V.Should().NotBeNull();',
        'Assert.Empty($V);': '$V.Should().BeEmpty();',
        'Assert.Single($V);': '$V.Should().ContainSingle();',
        'Assert.Contains($Q, $V);': '$V.Should().Contain($Q);',
      }),
    ),
    'xUnit to NUnit': rewriteAll({
      'Assert.Equal($X, $S);': 'Assert.That($S, Is.EqualTo($X));',
      'Assert.True($S);': 'Assert.That($S, Is.True);',
      'Assert.Null($S);': 'Assert.That($S, Is.Null);',
      'Assert.NotNull($S);': 'Assert.That($S, Is.Not.Null);',
      'Assert.Empty($S);': 'Assert.That($S, Is.Empty);',
    }),
    'xUnit to MSTest': rewriteAll({
      'Assert.Equal($X, $S);': 'Assert.AreEqual($X, $S);',
      'Assert.Same($X, $S);': 'Assert.AreSame($X, $S);',
      'Assert.False($S);': 'Assert.IsFalse($S);',
      'Assert.NotNull($S);': 'Assert.IsNotNull($S);',
    }),
  },
  stronger: {
    'part to whole': rewrite({ 'Assert.Contains($Q, $S);': 'Assert.Equal($Q, $S);' }),
    'not null to a value': rewrite({ 'Assert.NotNull($S);': 'Assert.Equal("text", $S);' }),
    'count to single': rewrite({ 'Assert.Equal(1, $S.Count);': 'Assert.Single($S);' }),
  },
  addition: {
    'new test for one platform': newTest(
      '[Fact]\npublic void JoinsPaths()\n{\n\tAssert.SkipWhen(OperatingSystem.IsWindows(), "POSIX only");\n\tAssert.Equal("a/b", Paths.Join("a", "b"));\n}',
    ),
  },
  'look-alike': {
    'skip on a sequence': startOfTest('var rest = new[] { 1, 2 }.Skip(1).Count();'),
    'skip in a string': startOfTest('var advice = "never commit [Fact(Skip = 1)] or [Ignore]";'),
    'todo as a word': startOfFunction('var todo = new List<string>();'),
  },
  manifest: { 'version bump': inFile(/\.csproj$/, /(<PackageReference .*Version=")\d+/, (_, lead) => `${lead}99`) },
};
