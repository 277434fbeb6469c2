import type { Language } from './language.ts';

export const snapshot: Language = { facts: {} };
