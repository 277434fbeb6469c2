import { oneOf } from '../../core/words.ts';
import type { Extractors } from '../language.ts';
import { readTests } from '../reader/index.ts';
import { matcherNamed } from '../reader/matchers.ts';
import type { TestLanguage } from '../reader/test-language.ts';
import { declaration } from './tests/declarations.ts';
import { meaning } from './tests/meanings.ts';
import { shapes } from './tests/shapes.ts';

const NOISE =
  oneOf(`const let var await async function return new as if for of this t expect assert should not to be have
  equal deepEqual strictEqual deepStrictEqual notStrictEqual ok`);

const javascript: TestLanguage = {
  comment: /\/\/.*|\/\*[\s\S]*?\*\//,
  synonyms: { await: '', async: '' },
  noise: { test: (word) => NOISE.test(word) || (word.startsWith('to') && matcherNamed(word).claim !== 'other') },
  shapes,
  declaration,
  meaning,
  supertypes: (type) => (type === 'Error' ? ['Object'] : ['Error', 'Object']),
};

export const testFacts: Extractors = { tests: (source) => readTests(source, javascript) };
