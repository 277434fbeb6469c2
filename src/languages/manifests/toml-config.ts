import { syntaxFaults } from '../data/toml.ts';
import type { Language } from '../language.ts';
import { tomlEntries } from './formats/toml.ts';
import { lintRulesIn } from './linters.ts';
import { runnerConfig } from './settings.ts';

export const tomlConfig: Language = {
  facts: { syntaxFaults, runner: runnerConfig(tomlEntries), lintRules: lintRulesIn(tomlEntries) },
};
