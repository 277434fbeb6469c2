import type { Place } from '../../core/roles.ts';
import type { Descriptor } from '../language.ts';

const isTestName = ({ stem }: Place) => stem.startsWith('test_') || stem.endsWith('_test');

export const python: Descriptor = {
  family: 'python',
  ends: ['.py'],
  isTestName,
  roleOf: (place) => (isTestName(place) ? 'test' : undefined),
  testAffix: /^test_|_test$/,
  load: async () => (await import('./index.ts')).python,
};
