import type { Language } from '../language.ts';
import { codeFacts } from './code.ts';
import { moduleFacts } from './modules.ts';
import { outline } from './outline.ts';
import { testFacts } from './tests.ts';

export const java: Language = { grammar: 'java', outline, facts: { ...testFacts, ...codeFacts, ...moduleFacts } };
