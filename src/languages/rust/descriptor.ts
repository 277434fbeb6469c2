import type { Descriptor } from '../language.ts';
import { hasInlineTests } from './inline.ts';

export const rust: Descriptor = {
  family: 'rust',
  ends: ['.rs'],
  // Tests are found by their attribute, in any file.
  isTestName: () => false,
  roleOf: ({ stem, folders }) => (stem === 'build' && !folders.includes('src') ? 'support' : undefined),
  mayBeTest: ({ stem }) => /^tests?(?:_?(?:util|helper|support)s?)?$|_tests$/.test(stem),
  testAffix: /^test_|_tests?$/,
  hasInlineTests,
  load: async () => (await import('./index.ts')).rust,
};
