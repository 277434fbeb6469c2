import { markerFaults } from '../code/markers.ts';
import type { Language } from '../language.ts';
import { yamlEntries } from './formats/yaml.ts';
import { runnerConfig } from './settings.ts';

export const yamlConfig: Language = { facts: { syntaxFaults: markerFaults, runner: runnerConfig(yamlEntries) } };
