import type { Language } from '../language.ts';
import { timeoutsIn } from '../tooling/easings.ts';
import { jsonEntries, syntaxFaults } from './formats/json.ts';
import { lintRulesIn } from './linters.ts';
import { pyrightMode, runnerConfig } from './settings.ts';

export const pyrightConfig: Language = {
  facts: {
    syntaxFaults,
    lintRules: lintRulesIn(jsonEntries),
    strictness: (source) => pyrightMode(jsonEntries(source)),
  },
};

export const jsonConfig: Language = {
  facts: { syntaxFaults, runner: runnerConfig(jsonEntries), lintRules: lintRulesIn(jsonEntries), easings: timeoutsIn },
};
