import { oneOf } from '../../core/words.ts';
import type { Extractors } from '../language.ts';
import { scopeAfter } from '../reader/assignments.ts';
import { readTests } from '../reader/index.ts';
import type { TestLanguage } from '../reader/test-language.ts';
import { declaration } from './tests/declarations.ts';
import { meaning } from './tests/meanings.ts';
import { shapes } from './tests/shapes.ts';

const go: TestLanguage = {
  comment: /\/\/.*|\/\*[\s\S]*?\*\//,
  synonyms: { nil: 'null' },
  noise: oneOf(`func var return if else for range defer struct string nil err _ t T testing Run Parallel Helper assert
    require Equal NoError Error Errorf Fatal Fatalf Log Logf got want expected`),
  self: 's',
  arranges:
    /^(?:(?:os|ioutil)\.(?:Mkdir|Write|Set|Unset|Ch|Create|Remove|Rename|Symlink|Temp|Getwd|Pipe)|filepath\.|http\.NewRequest|net\.Listen)/,
  scopeAfter,
  shapes,
  declaration,
  meaning,
  supertypes: () => [],
};

export const testFacts: Extractors = { tests: (source) => readTests(source, go) };
