import type { Extractors } from '../language.ts';
import type { Dialect } from '../reader/dialect.ts';
import { readTests } from '../reader/index.ts';
import { declaration } from './tests/declarations.ts';
import { meaning } from './tests/meanings.ts';
import { shapes } from './tests/shapes.ts';

const javascript: Dialect = {
  comment: /\/\/.*|\/\*[\s\S]*?\*\//,
  synonyms: { await: '', async: '' },
  noise:
    /^(?:const|let|var|await|async|function|return|new|as|if|for|of|this|t|expect|assert|should|not|to|be|have|to[A-Z]\w+|(?:deep|strict|not)\w*Equal|equal|ok)$/,
  shapes,
  declaration,
  meaning,
  supertypes: (type) => (type === 'Error' ? ['Object'] : ['Error', 'Object']),
};

export const testFacts: Extractors = { tests: (source) => readTests(source, javascript) };
