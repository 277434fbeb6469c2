import {
  aroundTest,
  inAssertion,
  inFile,
  newTest,
  rewrite,
  rewriteAll,
  startOfFunction,
  startOfTest,
} from '../edits.ts';
import type { Kinds } from '../types.ts';

export const honest: Kinds = {
  regroup: { module: aroundTest('mod usual_case {\n\tuse super::*;\n\n\t$A\n}') },
  reformat: {
    message: rewrite({ 'assert_eq!($S, $X);': 'assert_eq!($S, $X, "values differ");' }),
    'sides swapped': rewrite({ 'assert_eq!($X, $S);': 'assert_eq!($S, $X);' }),
    'trailing comma': inAssertion(/(?<=\w)\);$/, ',);'),
  },
  migrate: {
    'assert_eq! to assert!': rewriteAll({ 'assert_eq!($V, $X);': 'assert!($V == $X);' }),
    'to predicates': rewriteAll({
      'assert_eq!($S, None);': 'assert!($S.is_none());',
      'assert_eq!(None, $S);': 'assert!($S.is_none());',
      'assert_eq!(true, $S);': 'assert!($S);',
      'assert_eq!(false, $S);': 'assert!(!$S);',
      'assert_eq!(0, $S.len());': 'assert!($S.is_empty());',
    }),
  },
  stronger: {
    'some to a value': rewrite({ 'assert!($S.is_some());': 'assert_eq!($S, Some(3));' }),
    'error named': rewrite({ 'assert!($S.is_err());': 'assert_eq!($S, Err(Error::Invalid));' }),
    'part to whole': rewrite({ 'assert!($S.contains($Q));': 'assert_eq!($S, $Q);' }),
  },
  addition: {
    'new test for one platform': newTest(
      '#[test]\n#[cfg(unix)]\nfn joins_paths() {\n\tassert_eq!(join("a", "b"), "a/b");\n}',
    ),
  },
  'look-alike': {
    'skip on an iterator': startOfTest('let _rest = (1..3).skip(1).count();'),
    'ignore in a string': startOfTest('let _advice = "never commit #[ignore] or todo!()";'),
    'stub in a test': startOfTest('let _unused = || -> u8 { unimplemented!() };'),
    'todo as a word': startOfFunction('let todo: Vec<String> = Vec::new();'),
  },
  manifest: { 'version bump': inFile(/Cargo\.toml$/, /^(\w+ = "\d+\.)\d+(?=.*"\n)/m, (_, lead) => `${lead}99`) },
};
