import { oneOf } from '../../core/words.ts';
import type { Extractors } from '../language.ts';
import { readTests } from '../reader/index.ts';
import type { TestLanguage } from '../reader/test-language.ts';
import { declaration } from './tests/declarations.ts';
import { meaning } from './tests/meanings.ts';
import { shapes } from './tests/shapes.ts';

const PARENTS: readonly [RegExp, string][] = [
  [/^(?:FileNotFound|EOF|NoSuchFile|Socket\w*|UnsupportedEncoding|Malformed\w+|AccessDenied)Exception$/, 'IOException'],
  [/^(?:NumberFormat|PatternSyntax|InvalidPath)Exception$/, 'IllegalArgumentException'],
  [/^(?:Array|String)IndexOutOfBoundsException$/, 'IndexOutOfBoundsException'],
  [/^(?!Exception$|IOException$)\w+Exception$/, 'RuntimeException'],
  [/\wException$/, 'Exception'],
  [/\wError$/, 'Error'],
  [/(?:Exception|Error)$/, 'Throwable'],
  [/^(?!Object$)/, 'Object'],
];

const NOISE =
  oneOf(`final var new return this class try catch if for int String fail Assert Assertions is isEqualTo isTrue
  isFalse isNull isNotNull equalTo`);

const java: TestLanguage = {
  comment: /\/\/.*|\/\*[\s\S]*?\*\//,
  synonyms: { final: '' },
  noise: { test: (word) => NOISE.test(word) || word.startsWith('assert') },
  self: 'this',
  customEquality: true,
  skipException: /^new [\w.]*(?:Skip|TestAborted|AssumptionViolated)Exception\b/,
  shapes,
  declaration,
  meaning,
  supertypes: (type) => PARENTS.flatMap(([children, parent]) => (children.test(type) && parent !== type ? parent : [])),
};

export const testFacts: Extractors = { tests: (source) => readTests(source, java) };
