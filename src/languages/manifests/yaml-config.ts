import { syntaxFaults } from '../data/yaml.ts';
import type { Language } from '../language.ts';
import { yamlEntries } from './formats/yaml.ts';
import { lintRulesIn } from './linters.ts';
import { runnerConfig } from './settings.ts';

export const yamlConfig: Language = {
  facts: { syntaxFaults, lintRules: lintRulesIn(yamlEntries), runner: runnerConfig(yamlEntries) },
};
