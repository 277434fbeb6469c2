import type { Language } from '../language.ts';
import { withTests } from '../tests-on-demand.ts';
import { codeFacts } from './code.ts';
import { layout } from './layout.ts';
import { nodeNames, readAs, respell } from './syntax.ts';
import { toolingFacts } from './tooling.ts';

const code: Language = {
  grammar: 'c_sharp',
  nodeNames,
  readAs,
  respell,
  layout,
  facts: { ...codeFacts, ...toolingFacts },
};

export const csharp = withTests(code, () => import('./tests.ts'));
