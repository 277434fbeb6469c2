import { settingsIn } from '../../runners/commands.ts';
import { maven } from '../../runners/maven.ts';
import type { Language } from '../language.ts';
import { entry } from './formats/entry.ts';
import { lintRulesIn } from './linters.ts';

export const eslintIgnore: Language = {
  facts: {
    lintRules: lintRulesIn(({ text }) =>
      text.split('\n').flatMap((line, index) => (/^[#!]/.test(line) ? [] : entry(['ignores'], line, index + 1))),
    ),
  },
};

/** Options that Maven adds to every command. */
export const mavenOptions: Language = {
  facts: {
    runner: ({ text }) => ({
      addsToRun: true,
      settings: text.split('\n').flatMap((line, index) => settingsIn(line, maven, index + 1)),
    }),
  },
};
