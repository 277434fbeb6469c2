import { conflicts } from '../code/debris.ts';
import type { Language } from '../language.ts';
import { iniEntries } from './formats/ini.ts';
import { pythonRunner, pythonStrictness } from './python-tools.ts';

export const pythonIni: Language = {
  facts: {
    syntaxFaults: conflicts,
    runner: (source) => pythonRunner(iniEntries(source)),
    strictness: (source) => pythonStrictness(iniEntries(source)),
  },
};
