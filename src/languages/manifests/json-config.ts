import type { Language } from '../language.ts';
import { jsonEntries, syntaxFaults } from './formats/json.ts';
import { runnerConfig } from './settings.ts';

export const jsonConfig: Language = { facts: { syntaxFaults, runner: runnerConfig(jsonEntries) } };
