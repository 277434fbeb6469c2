import { typescript } from '../javascript/index.ts';
import type { Language } from '../language.ts';
import { timeoutsIn } from '../tooling/easings.ts';
import { scriptEntries } from './formats/script.ts';
import { lintRulesIn } from './linters.ts';
import { runnerConfig, strictnessOf } from './settings.ts';

const NEXT = { ignoreBuildErrors: { strict: false }, ignoreDuringBuilds: { strict: false } };

/** A tool's configuration in JavaScript or TypeScript. It has no layout, since any constant in it may be a setting. */
export const scriptConfig: Language = {
  grammar: 'typescript',
  loadTestReader: typescript.loadTestReader,
  facts: {
    ...typescript.facts,
    lintRules: lintRulesIn(scriptEntries),
    easings: timeoutsIn,
    runner: runnerConfig(scriptEntries),
    strictness: (source) => strictnessOf(scriptEntries(source), NEXT),
  },
};
