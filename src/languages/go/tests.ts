import { oneOf } from '../../core/words.ts';
import { scopeAfter } from '../reader/assignments.ts';
import { testFactsIn } from '../reader/index.ts';
import type { TestLanguage } from '../reader/test-language.ts';
import { declaration } from './tests/declarations.ts';
import { meaning } from './tests/meanings.ts';
import { shapes } from './tests/shapes.ts';

const TEST_PACKAGE = /^(?:import |\t)(?:\w+ )?"([^"]*\/[^"/]*test[^"/]*)"$/gm;

const go: TestLanguage = {
  comment: /\/\/.*|\/\*[\s\S]*?\*\//,
  synonyms: { nil: 'null', any: 'interface{}' },
  noise: oneOf(`func var return if else for range defer struct string nil err _ t T testing Run Parallel Helper assert
    require Equal NoError Error Errorf Fatal Fatalf Log Logf got want expected`),
  builtIn: oneOf(
    'len make append min max int int64 float64 bool rune byte error fmt math strings strconv sort slices errors',
  ),
  neighbours({ source }) {
    const imported = [...source.text.matchAll(TEST_PACKAGE)].flatMap(([, path = '']) => source.imported(path) ?? []);
    const packages = [source, ...imported].flatMap((member) => member.siblings());
    // A test's rig may be in a file of any name.
    return [...imported, ...packages].filter(({ role, text }) => role === 'test' || text.includes('"testing"'));
  },
  definitionOf: (name) => new RegExp(`^(?:func (?:\\([^)]*\\) )?|var )${name}\\b`, 'm'),
  // `go test` finds no other tests than those read here, unless a variable's value registers them.
  mayHideTests: (text) => text.includes('var _ = '),
  self: 's',
  arranges:
    /^(?:(?:os|ioutil)\.(?:Mkdir|Write|Set|Unset|Ch|Create|Remove|Rename|Symlink|Temp|Getwd|Pipe)|filepath\.|http\.NewRequest|net\.Listen)/,
  scopeAfter,
  shapes,
  declaration,
  meaning,
  supertypes: () => [],
};

export const testFacts = testFactsIn(go);
