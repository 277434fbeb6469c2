import { oneOf } from '../../core/words.ts';
import { scopeAfter } from '../reader/assignments.ts';
import { testCode, testFactsIn } from '../reader/index.ts';
import type { TestLanguage } from '../reader/test-language.ts';
import { declaration } from './tests/declarations.ts';
import { meaning } from './tests/meanings.ts';
import { shapes } from './tests/shapes.ts';

const NOISE = oneOf(
  'self def return with as if for in is not and try except async await pytest raises None True False',
);

const ALWAYS_TRUE = oneOf('generator_expression lambda function_definition');

const IMPORT = /^(?:from|import) ([\w.]+)(?: import \(?\s*(\w+))?/gm;

const PARENTS: Readonly<Record<string, string>> = {
  KeyError: 'LookupError',
  IndexError: 'LookupError',
  ZeroDivisionError: 'ArithmeticError',
  OverflowError: 'ArithmeticError',
  FileNotFoundError: 'OSError',
  FileExistsError: 'OSError',
  PermissionError: 'OSError',
  ConnectionError: 'OSError',
  UnicodeDecodeError: 'ValueError',
  UnicodeEncodeError: 'ValueError',
  NotImplementedError: 'RuntimeError',
  ModuleNotFoundError: 'ImportError',
};

function supertypes(type: string): string[] {
  const broader = [PARENTS[type] ?? [], 'Warning', 'Exception', 'BaseException', 'object'].flat();
  return broader.slice(broader.indexOf(type) + 1);
}

const python: TestLanguage = {
  comment: /#.*/,
  synonyms: { None: 'null', True: 'true', False: 'false' },
  noise: { test: (word) => NOISE.test(word) || word.startsWith('assert') },
  builtIn:
    oneOf(`len round sum min max abs int float str bool list dict set tuple sorted range enumerate zip any all map
    filter isinstance reversed divmod math re json Decimal ValueError TypeError KeyError Exception dataclass`),
  neighbours: ({ source }) =>
    [...source.text.matchAll(IMPORT)].flatMap(([, module = '', name]) => testCode(source.imported(module, name))),
  definitionOf: (name) => new RegExp(`(?:def|class) ${name}\\b|^${name}\\b`, 'm'),
  self: 'self',
  customEquality: true,
  skipException: /^[\w.]*SkipTest\b/,
  // A list of answers is true if it has any, right or wrong.
  isAlwaysTrue: ({ type, children: [first] }, isFresh) =>
    ALWAYS_TRUE.test(type) || (isFresh && type === 'list_comprehension' && first?.type === 'comparison_operator'),
  scopeAfter,
  shapes,
  declaration,
  meaning,
  supertypes,
};

export const testFacts = testFactsIn(python);
