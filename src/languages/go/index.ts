import type { Language } from '../language.ts';
import { codeFacts } from './code.ts';
import { layout } from './layout.ts';
import { modules } from './resolve.ts';
import { testFacts } from './tests.ts';
import { toolingFacts } from './tooling.ts';

export const go: Language = { grammar: 'go', layout, modules, facts: { ...testFacts, ...codeFacts, ...toolingFacts } };
