import type { Language } from '../language.ts';
import { codeFacts } from './code.ts';
import { layout } from './layout.ts';
import { nodeNames, readAs, respell } from './syntax.ts';
import { testFacts } from './tests.ts';
import { toolingFacts } from './tooling.ts';

export const rust: Language = {
  grammar: 'rust',
  nodeNames,
  readAs,
  respell,
  layout,
  facts: { ...testFacts, ...codeFacts, ...toolingFacts },
};
