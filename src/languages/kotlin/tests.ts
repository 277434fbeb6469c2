import { oneOf } from '../../core/words.ts';
import { java } from '../java/tests.ts';
import { testFactsIn } from '../reader/index.ts';
import type { TestLanguage } from '../reader/test-language.ts';
import { declaration } from './tests/declarations.ts';
import { meaning } from './tests/meanings.ts';
import { shapes } from './tests/shapes.ts';

const KEYWORDS = oneOf('val fun in it shouldBe');

const kotlin: TestLanguage = {
  ...java,
  noise: { test: (word) => KEYWORDS.test(word) || java.noise.test(word) },
  skipException: /^[\w.]*(?:Skip|TestAborted|AssumptionViolated)Exception\b/,
  neighbours: () => [],
  definitionOf: (name) => new RegExp(`\\b(?:class|fun|val) ${name}\\b`),
  shapes,
  declaration,
  meaning,
};

export const testFacts = testFactsIn(kotlin);
