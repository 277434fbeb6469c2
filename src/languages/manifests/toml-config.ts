import { markerFaults } from '../code/markers.ts';
import type { Language } from '../language.ts';
import { tomlEntries } from './formats/toml.ts';
import { lintRulesIn } from './linters.ts';
import { runnerConfig } from './settings.ts';

export const tomlConfig: Language = {
  facts: { syntaxFaults: markerFaults, runner: runnerConfig(tomlEntries), lintRules: lintRulesIn(tomlEntries) },
};
