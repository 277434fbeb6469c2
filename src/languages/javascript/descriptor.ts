import { type Place, TEST_MARKS } from '../../core/roles.ts';
import type { Descriptor } from '../language.ts';

const isTestName = ({ stem, mark }: Place) => TEST_MARKS.test(mark) || stem.endsWith('_test') || stem.endsWith('_spec');

export const typescript: Descriptor = {
  family: 'script',
  ends: ['.ts', '.mts', '.cts'],
  isTestName,
  roleOf: (place) => (isTestName(place) ? 'test' : undefined),
  // A deeper `spec` folder may as well hold a specification.
  mayBeTest: ({ folders, stem }) => folders[0] === 'spec' || stem === 'test',
  testAffix: /_test$|Tests?$/,
  // Jest runs all of `__tests__`, and Mocha, AVA and node:test all of `test`.
  runsUnderAnyName: (path, text) =>
    /\b(?:node:test|mocha|chai|ava|tape?|assert)['"/]/.test(text) ||
    (path.includes('__tests__/') && !text.includes('vitest')),
  load: async () => (await import('./index.ts')).typescript,
};

export const javascript: Descriptor = {
  ...typescript,
  ends: ['.js', '.mjs', '.cjs', '.jsx', '.tsx'],
  load: async () => (await import('./index.ts')).tsx,
};
