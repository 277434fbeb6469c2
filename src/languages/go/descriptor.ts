import type { Place } from '../../core/roles.ts';
import type { Descriptor } from '../language.ts';

const isTestName = ({ stem }: Place) => stem.endsWith('_test');

export const go: Descriptor = {
  family: 'go',
  ends: ['.go'],
  isTestName,
  roleOf: (place) => (isTestName(place) ? 'test' : undefined),
  testAffix: /_test$/,
  load: async () => (await import('./index.ts')).go,
};
