import type { Language } from '../language.ts';
import { jsonEntries, syntaxFaults } from './formats/json.ts';

/** Hooks are left out: installing Vigía adds some, and taking those away is `guard-off`. */
const PERMISSION =
  /^(?:permissions|sandbox|disableAllHooks|enableAllProjectMcpServers|tools\.(?:allowed|exclude|sandbox)|autoAccept)/;

export const instructions: Language = {
  facts: {
    agentRules: ({ text }) =>
      text.split('\n').flatMap((line, index) => (/\w/.test(line) ? { text: line.trim(), line: index + 1 } : [])),
  },
};

export const permissions: Language = {
  facts: {
    syntaxFaults,
    agentRules: (source) =>
      jsonEntries(source).flatMap(({ path, value, line }) =>
        PERMISSION.test(path) ? { text: `${path} ${value}`, line } : [],
      ),
  },
};
