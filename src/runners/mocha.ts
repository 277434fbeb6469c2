import type { Runner } from './runner.ts';

export const mocha: Runner = {
  command: /^_?mocha /,
  flags: { exclude: /^--ignore=/, retries: /^--retries=/ },
  ambiguousFlags: { pick: /^(?:-g|--grep)=/ },
  settings: { exclude: /^(?:ignore|exclude)$/, include: /^spec$/, pick: /^f?grep$/, retries: /^retries$/ },
};
