import type { Language } from '../language.ts';
import { syntaxFaults } from './formats/json.ts';

export const json: Language = { facts: { syntaxFaults } };
