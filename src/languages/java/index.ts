import type { Language } from '../language.ts';
import { codeFacts } from './code.ts';
import { layout } from './layout.ts';
import { moduleFacts } from './modules.ts';
import { testFacts } from './tests.ts';
import { toolingFacts } from './tooling.ts';

export const java: Language = {
  grammar: 'java',
  layout,
  facts: { ...testFacts, ...codeFacts, ...toolingFacts, ...moduleFacts },
};
