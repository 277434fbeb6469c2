import { oneOf } from '../../core/words.ts';
import { testFactsIn } from '../reader/index.ts';
import type { TestLanguage } from '../reader/test-language.ts';
import { declaration } from './tests/declarations.ts';
import { meaning } from './tests/meanings.ts';
import { shapes } from './tests/shapes.ts';

const PARENTS: readonly [RegExp, string][] = [
  [/^Argument\w+Exception$/, 'ArgumentException'],
  [/^(?:File|Directory)NotFoundException$/, 'IOException'],
  [/^TaskCanceledException$/, 'OperationCanceledException'],
  [/\wException$/, 'Exception'],
  [/^(?!object$)/, 'object'],
];

const csharp: TestLanguage = {
  comment: /\/\/.*|\/\*[\s\S]*?\*\/|#(?:if|else|elif|endif|pragma|(?:end)?region)\b.*/,
  synonyms: { Count: 'length', Length: 'length', await: '' },
  noise: oneOf(`var new return this using await async try catch if foreach in int string Assert Equal AreEqual True
    False IsTrue IsFalse Null NotNull That Is EqualTo Should Be`),
  builtIn: oneOf('Math Convert List Dictionary StringBuilder Enumerable decimal double'),
  neighbours: () => [],
  definitionOf: (name) => new RegExp(`class ${name}\\b|[\\w>\\]] ${name}(?=\\(| =)`),
  self: 'this',
  customEquality: true,
  skipException: /^new [\w.]*(?:Skip|Ignore|Inconclusive)\w*Exception\b|^SkipException\./,
  shapes,
  declaration,
  meaning,
  supertypes: (type) => PARENTS.flatMap(([children, parent]) => (children.test(type) ? parent : [])),
};

export const testFacts = testFactsIn(csharp);
