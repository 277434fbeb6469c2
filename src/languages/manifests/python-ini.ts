import { markerFaults } from '../code/markers.ts';
import type { Language } from '../language.ts';
import { timeoutsIn } from '../tooling/easings.ts';
import { iniEntries } from './formats/ini.ts';
import { lintRulesIn } from './linters.ts';
import { pythonRunner, pythonStrictness, requirement } from './python-tools.ts';

const REQUIREMENTS = /^options\.(?:install_requires$|extras_require\.)/;

export const pythonIni: Language = {
  facts: {
    syntaxFaults: markerFaults,
    lintRules: lintRulesIn(iniEntries),
    easings: timeoutsIn,
    dependencies: (source) =>
      iniEntries(source).flatMap(({ path, value, line }) => (REQUIREMENTS.test(path) ? requirement(value, line) : [])),
    runner: (source) => pythonRunner(iniEntries(source)),
    strictness: (source) => pythonStrictness(iniEntries(source)),
  },
};
