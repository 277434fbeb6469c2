import type { Language } from '../language.ts';
import { codeFacts } from './code.ts';
import { layout } from './layout.ts';
import { modules } from './resolve.ts';
import { respell } from './respell.ts';
import { testFacts } from './tests.ts';
import { toolingFacts } from './tooling.ts';

export const python: Language = {
  grammar: 'python',
  respell,
  layout,
  modules,
  facts: { ...testFacts, ...codeFacts, ...toolingFacts },
};
