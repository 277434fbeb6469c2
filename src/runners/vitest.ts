import type { Runner } from './runner.ts';

export const vitest: Runner = {
  command: /^vitest /,
  flags: {
    off: /^--dangerouslyIgnoreUnhandledErrors$/,
    exclude: /^--exclude=/,
    floor: /^--coverage\.thresholds\.\w+=/,
    retries: /^--retry=/,
  },
  ambiguousFlags: { pick: /^(?:-t|--testNamePattern)=/ },
  settings: {
    off: /\bdangerouslyIgnoreUnhandledErrors$/,
    exclude: /(?<=\btest\.)exclude$/,
    include: /(?<=\btest\.)include$/,
    pick: /(?<=\btest\.)testNamePattern$/,
    floor: /(?<=\bcoverage\.(?:thresholds\.)?)(?!thresholds|watermarks).*(?:lines|branches|functions|statements|100)$/,
    retries: /(?<=\btest\.)retry$/,
  },
  reports: [
    {
      what: /^ (FAIL) {2}(.+)/m,
      why: [/^(?! FAIL )(\S.*)/m],
      count: /^ +(Tests) {2}(\d.*)|^ +(Test Files) {2}(.+)\n.*no tests/m,
    },
  ],
};
