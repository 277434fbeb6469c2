import type { Language } from '../language.ts';
import { codeFacts } from './code.ts';
import { outline } from './outline.ts';
import { testFacts } from './tests.ts';

export const python: Language = { grammar: 'python', outline, facts: { ...testFacts, ...codeFacts } };
