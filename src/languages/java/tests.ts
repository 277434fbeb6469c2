import { baseName } from '../../core/text.ts';
import { oneOf } from '../../core/words.ts';
import { testCode, testFactsIn } from '../reader/index.ts';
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

const IMPORT = /^import (?:static )?([a-z][\w.]*?\.[A-Z]\w*)/gm;

const NOISE =
  oneOf(`final var new return this class try catch if for int String fail Assert Assertions is isEqualTo isTrue
  isFalse isNull isNotNull equalTo`);

export const java: TestLanguage = {
  comment: /\/\/.*|\/\*[\s\S]*?\*\//,
  synonyms: { final: '' },
  noise: { test: (word) => NOISE.test(word) || word.startsWith('assert') },
  builtIn:
    oneOf(`Math String StringBuilder Integer Long Double BigDecimal RoundingMode List ArrayList Map HashMap Set Arrays
    Collectors Test IllegalArgumentException`),
  neighbours({ source, mentions }) {
    const imported = [...source.text.matchAll(IMPORT)].map(([, type = '']) => source.imported(type));
    const named = source.siblings().filter(({ path }) => mentions(baseName(path).replace('.java', '')));
    return [...imported, ...named].flatMap(testCode);
  },
  definitionOf: (name) => new RegExp(`class ${name}\\b|^\\s+(?!return |new )[\\w<][^=(\\n]* ${name}(?=\\(| =)`, 'm'),
  self: 'this',
  customEquality: true,
  skipException: /^new [\w.]*(?:Skip|TestAborted|AssumptionViolated)Exception\b/,
  shapes,
  declaration,
  meaning,
  supertypes: (type) => PARENTS.flatMap(([children, parent]) => (children.test(type) && parent !== type ? parent : [])),
};

export const testFacts = testFactsIn(java);
