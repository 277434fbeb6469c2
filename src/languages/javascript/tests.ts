import { oneOf } from '../../core/words.ts';
import { testCode, testFactsIn } from '../reader/index.ts';
import { matcherNamed } from '../reader/matchers.ts';
import type { TestLanguage } from '../reader/test-language.ts';
import { declaration } from './tests/declarations.ts';
import { meaning } from './tests/meanings.ts';
import { importsOf } from './tests/names.ts';
import { shapes } from './tests/shapes.ts';
import { commentOn } from './tests/types.ts';

const NOISE =
  oneOf(`const let var await async function return new as if for of this t expect assert should not to be have
  equal deepEqual strictEqual deepStrictEqual notStrictEqual ok`);

const ALWAYS_TRUE = oneOf('arrow_function function_expression array object');
const LISTING = oneOf('map filter flatMap');

const javascript: TestLanguage = {
  comment: /\/\/.*|\/\*[\s\S]*?\*\//,
  synonyms: { await: '', async: '' },
  noise: { test: (word) => NOISE.test(word) || (word.startsWith('to') && matcherNamed(word).claim !== 'other') },
  // `map` and `filter` give an array, though it be empty.
  isAlwaysTrue: (node, isFresh) =>
    isFresh &&
    (ALWAYS_TRUE.test(node.type) ||
      (node.type === 'call_expression' && LISTING.test(node.field('function')?.field('property')?.text))),
  builtIn:
    oneOf(`Math JSON String Number Boolean Array Object Map Set Date RegExp Error TypeError RangeError Promise parseInt
    parseFloat isNaN undefined NaN Infinity encodeURIComponent`),
  self: 'this',
  neighbours: (file) =>
    [...importsOf(file).values()].flatMap(({ from, name }) => testCode(file.source.imported(from, name))),
  definitionOf: (name) => new RegExp(`(?:function|const) ${name}\\b|^\\s+(?:\\w+ )*${name}(?=\\(.*\\{$)`, 'm'),
  shapes,
  declaration,
  meaning,
  commentOn,
  supertypes: (type) => (type === 'Error' ? ['Object'] : ['Error', 'Object']),
};

export const testFacts = testFactsIn(javascript);
