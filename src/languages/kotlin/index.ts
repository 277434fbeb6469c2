import type { Language } from '../language.ts';
import { withTests } from '../tests-on-demand.ts';
import { codeFacts } from './code.ts';
import { layout } from './layout.ts';
import { nodeNames, readAs } from './syntax.ts';
import { toolingFacts } from './tooling.ts';

const code: Language = {
  grammar: 'kotlin',
  nodeNames,
  readAs,
  layout,
  facts: { ...codeFacts, ...toolingFacts },
};

export const kotlin = withTests(code, () => import('./tests.ts'));
