import type { Descriptor } from '../language.ts';

export const csharp: Descriptor = {
  family: 'csharp',
  ends: ['.cs'],
  // Tests are found by their attribute, in any file of a test project.
  isTestName: () => false,
  roleOf({ folders }) {
    if (folders.some((folder) => /\.(?:benchmarks?|samples?)$/.test(folder))) return 'support';
    return folders.some((folder) => /\.(?:\w*tests|test|specs)(?:\.|$)/.test(folder)) ? 'test' : undefined;
  },
  mayBeTest: ({ stem }) => /.Tests?$/.test(stem),
  testAffix: /(?:Tests?|Specs|Fixture)$/,
  load: async () => (await import('./index.ts')).csharp,
};
