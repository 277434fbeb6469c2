import type { Language } from '../language.ts';
import { codeFacts } from './code.ts';
import { layout } from './layout.ts';
import { moduleFacts } from './modules.ts';
import { testFacts } from './tests.ts';
import { toolingFacts } from './tooling.ts';

export const typescript: Language = {
  grammar: 'typescript',
  grammarHasGaps: true,
  layout,
  facts: { ...testFacts, ...codeFacts, ...toolingFacts, ...moduleFacts },
};

/** Plain JavaScript too: this grammar reads it as well as its own does, and Flow better. */
export const tsx: Language = { ...typescript, grammar: 'tsx' };
