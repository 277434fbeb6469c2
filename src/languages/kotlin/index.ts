import type { Language } from '../language.ts';
import { codeFacts } from './code.ts';
import { layout } from './layout.ts';
import { nodeNames, readAs } from './syntax.ts';
import { testFacts } from './tests.ts';
import { toolingFacts } from './tooling.ts';

export const kotlin: Language = {
  grammar: 'kotlin',
  nodeNames,
  readAs,
  layout,
  facts: { ...testFacts, ...codeFacts, ...toolingFacts },
};
