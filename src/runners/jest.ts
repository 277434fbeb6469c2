import type { Runner } from './runner.ts';

export const jest: Runner = {
  command: /^jest /,
  flags: { off: /^--listTests$/, exclude: /^--testPathIgnorePatterns=/, skip: /^(?:-t|--testNamePattern)=.*\(\?!/ },
  ambiguousFlags: { pick: /^(?:-t|--testNamePattern)=/ },
  settings: {
    exclude: /\b(?:test|module)PathIgnorePatterns$/,
    include: /\btestMatch$/,
    pick: /\btestNamePattern$/,
    floor: /(?<=\bcoverageThreshold\.).*(?:lines|branches|functions|statements)$/,
  },
  reports: [
    {
      what: /^ *(FAIL \S+)(?:.*\n){1,2000}? {2}(● (?!Console$).+)/m,
      why: [
        /^\s*expect\(.*\n\n +(Expected.*)\n +(Received.*)/,
        /^\s*(expect\(.*)\n(?:.*\n){4,40}? {4}(- .*)\n {4}(\+ .*)/,
        /(\S.*)/,
      ],
      count: /^(Test Suites:.*)\nTests: +0 total|^(Tests:.*)/m,
    },
  ],
};
