import { baseName } from '../../core/text.ts';
import { debrisIn } from '../code/debris.ts';
import type { Language } from '../language.ts';
import { yamlEntries } from './formats/yaml.ts';
import { settingsFor } from './script-runners.ts';

export const yamlConfig: Language = {
  facts: {
    syntaxFaults: debrisIn,
    runner: (source) => ({ settings: settingsFor(baseName(source.path), yamlEntries(source)) }),
  },
};
