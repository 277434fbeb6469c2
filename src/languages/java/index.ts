import type { Language } from '../language.ts';
import { withTests } from '../tests-on-demand.ts';
import { codeFacts } from './code.ts';
import { exportFacts } from './exports.ts';
import { layout } from './layout.ts';
import { modules } from './resolve.ts';
import { toolingFacts } from './tooling.ts';

const code: Language = {
  grammar: 'java',
  layout,
  modules,
  facts: { ...codeFacts, ...toolingFacts, ...exportFacts },
};

export const java = withTests(code, () => import('./tests.ts'));
