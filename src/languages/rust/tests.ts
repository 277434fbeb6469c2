import { oneOf } from '../../core/words.ts';
import type { Extractors, Source } from '../language.ts';
import { scopeAfter } from '../reader/assignments.ts';
import { testFactsIn } from '../reader/index.ts';
import type { TestLanguage } from '../reader/test-language.ts';
import { hasInlineTests } from './inline.ts';
import { declaration, testItemsIn } from './tests/declarations.ts';
import { meaning } from './tests/meanings.ts';
import { shapes } from './tests/shapes.ts';

const rust: TestLanguage = {
  comment: /\/\/.*|\/\*[\s\S]*?\*\//,
  synonyms: { None: 'null', len: 'length', mut: '', vec: '' },
  noise: oneOf('fn let mut return if else for in match vec assert assert_eq assert_ne unwrap expect Some Ok await'),
  builtIn: oneOf('Vec String HashMap i32 i64 u32 u64 usize f64'),
  neighbours: () => [],
  definitionOf: (name) => new RegExp(`\\b(?:fn|const|static) ${name}\\b`),
  customEquality: true,
  hasInlineTests,
  // `let` may bind a name anew.
  scopeAfter,
  shapes,
  declaration,
  meaning,
  supertypes: () => [],
};

/** What production code asserts is no part of the tests beside it. */
const inline: TestLanguage = {
  ...rust,
  shapes: { ...shapes, source_file: (node) => ({ is: 'block', statements: testItemsIn(node) }) },
};

const factsOf = ({ role }: Source) => testFactsIn(role === 'test' ? rust : inline);

export const testFacts: Extractors = {
  tests: (source) => factsOf(source).tests?.(source),
  untilFirstTest: (source) => factsOf(source).untilFirstTest?.(source),
  testsFollowing: (source) => factsOf(source).testsFollowing?.(source),
};
