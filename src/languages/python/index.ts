import type { Language } from '../language.ts';
import { withTests } from '../tests-on-demand.ts';
import { codeFacts } from './code.ts';
import { layout } from './layout.ts';
import { modules } from './resolve.ts';
import { respell } from './respell.ts';
import { toolingFacts } from './tooling.ts';

const code: Language = {
  grammar: 'python',
  respell,
  layout,
  modules,
  facts: { ...codeFacts, ...toolingFacts },
};

export const python = withTests(code, () => import('./tests.ts'));
