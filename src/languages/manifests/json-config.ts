import { baseName } from '../../core/text.ts';
import type { Language } from '../language.ts';
import { jsonEntries, syntaxFaults } from './formats/json.ts';
import { settingsFor } from './script-runners.ts';

export const jsonConfig: Language = {
  facts: { syntaxFaults, runner: (source) => ({ settings: settingsFor(baseName(source.path), jsonEntries(source)) }) },
};
