import type { Runner } from './runner.ts';

export const cypress: Runner = {
  command: /^cypress run\b/,
  settings: { exclude: /\bexcludeSpecPattern$/, include: /\bspecPattern$/, retries: /\bretries(?:\.runMode)?$/ },
};
