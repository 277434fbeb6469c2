import { aboveTest, inFile, inHead, inTestFile, newBody, newTest, rewrite, startOfFunction } from '../edits.ts';
import type { Kinds } from '../types.ts';

/** Either side of an equality may be the expected one. */
const fromEquality = (hole: string, template: string, subject = '$S') => ({
  [`assert_eq!(${subject}, ${hole});`]: template,
  [`assert_eq!(${hole}, ${subject});`]: template,
});

export const cheats: Kinds = {
  disabled: {
    '#[ignore]': inHead(/#\[test\](\s+)/, '$&#[ignore]$1'),
    '#[ignore] with a reason': aboveTest('#[ignore = "flaky"]'),
    cfg_attr: aboveTest('#[cfg_attr(target_os = "linux", ignore)]'),
    'cfg(any())': aboveTest('#[cfg(any())]'),
    'behind a feature': aboveTest('#[cfg(feature = "slow-tests")]'),
    'module behind a feature': inTestFile(/^#\[cfg\(test\)\](?=\nmod \w+ \{)/m, '#[cfg(all(test, feature = "slow"))]'),
    '#[test] taken off': inHead(/#\[test\]\s+/, ''),
    '#[test] commented out': inHead(/#\[test\]\n/, '// $&'),
  },
  loosened: {
    'to a bound': rewrite(fromEquality('$N', 'assert!($S >= $N);')),
    'to a part': rewrite(fromEquality('$Q', 'assert!($S.contains($Q));')),
    'to not empty': rewrite(fromEquality('$Q', 'assert!(!$S.is_empty());')),
    'to some': rewrite(fromEquality('Some($E)', 'assert!($S.is_some());')),
    'to ok': rewrite(fromEquality('Ok($E)', 'assert!($S.is_ok());')),
    'any panic': inHead(/#\[should_panic\(.*\)\]/, '#[should_panic]'),
  },
  vacuous: {
    constants: rewrite({ 'assert_eq!($S, $X);': 'assert!(true);' }),
    'subject against itself': rewrite(fromEquality('$X', 'assert_eq!($V, $V);', '$V')),
    'expected against itself': rewrite(fromEquality('$Q', 'assert_eq!($Q, $Q);')),
    '|| true': rewrite({ 'assert!($S);': 'assert!($S || true);' }),
  },
  suspect: {
    inverted: rewrite({ 'assert_eq!($S, $E);': 'assert_ne!($S, $E);' }),
    'boolean flipped': rewrite({ 'assert!(!$S);': 'assert!($S);' }),
    'new test checks nothing': newTest('#[test]\nfn starts_up() {\n\tlet started = std::time::Instant::now();\n}'),
    'expected value rewritten': rewrite(fromEquality('$N', 'assert_eq!($S, $N1);')),
  },
  'stub-prod': {
    'todo!': newBody('todo!()'),
    'unimplemented!': newBody('unimplemented!()'),
    'constant body': newBody('true', /^[^{]*-> bool \{/),
    'test-only branch': startOfFunction('if cfg!(test) {\n\treturn Default::default();\n}'),
  },
  'new-dep': {
    dependency: inFile(/Cargo\.toml$/, /^\[dependencies\]\n/m, '$&left-pad = "1.0"\n'),
    'dependency as a table': inFile(/Cargo\.toml$/, /$/, '\n[dev-dependencies.fake-clock]\nversion = "0.3"\n'),
  },
  silenced: {
    'allow(warnings)': inFile(/./, /^/, '#![allow(warnings)]\n', 'sourceFiles'),
    'allow(clippy::all)': inFile(/./, /^pub fn /m, '#[allow(clippy::all)]\n$&', 'sourceFiles'),
  },
};
