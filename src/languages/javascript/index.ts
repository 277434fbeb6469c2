import { withComponents } from '../components/index.ts';
import type { Language } from '../language.ts';
import { withTests } from '../tests-on-demand.ts';
import { codeFacts } from './code.ts';
import { exportFacts } from './exports.ts';
import { layout } from './layout.ts';
import { modules } from './resolve.ts';
import { respell } from './respell.ts';
import { toolingFacts } from './tooling.ts';

const code = withComponents({
  grammar: 'typescript',
  grammarHasGaps: true,
  respell,
  layout,
  modules,
  facts: { ...codeFacts, ...toolingFacts, ...exportFacts },
});

export const typescript = withTests(code, () => import('./tests.ts'));

/** Plain JavaScript too: this grammar reads it as well as its own does, and Flow better. */
export const tsx: Language = { ...typescript, grammar: 'tsx' };
