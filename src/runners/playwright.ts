import type { Runner } from './runner.ts';

export const playwright: Runner = {
  command: /^playwright test\b/,
  flags: { skip: /^--grep-invert=/ },
  ambiguousFlags: { pick: /^(?:-g|--grep)=/ },
  settings: {
    off: /^ignoreSnapshots$/,
    exclude: /^testIgnore$/,
    include: /^testMatch$/,
    skip: /^grepInvert$/,
    pick: /^grep$/,
    retries: /^retries$/,
  },
};
