import type { Language } from '../language.ts';
import { withTests } from '../tests-on-demand.ts';
import { codeFacts } from './code.ts';
import { layout } from './layout.ts';
import { modules } from './resolve.ts';
import { toolingFacts } from './tooling.ts';

const code: Language = { grammar: 'go', layout, modules, facts: { ...codeFacts, ...toolingFacts } };

export const go = withTests(code, () => import('./tests.ts'));
