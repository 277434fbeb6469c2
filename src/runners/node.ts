import type { Runner } from './runner.ts';

export const node: Runner = {
  command: /^(?:node|tsx) (?:.* )?--test /,
  flags: { skip: /^--test-skip-pattern=/ },
  ambiguousFlags: { pick: /^--test-name-pattern=/ },
};
