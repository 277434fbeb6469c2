import type { Language } from '../language.ts';
import { codeFacts } from './code.ts';
import { outline } from './outline.ts';
import { testFacts } from './tests.ts';

export const go: Language = { grammar: 'go', outline, facts: { ...testFacts, ...codeFacts } };
