import { java } from '../java/descriptor.ts';
import type { Descriptor } from '../language.ts';

export const kotlin: Descriptor = {
  family: 'kotlin',
  ends: ['.kt'],
  // Tests are found by their class, whatever its file is called.
  isTestName: () => false,
  // Each target of a multiplatform project has source sets of its own, such as `jvmMain` and `jvmTest`.
  roleOf: (place) =>
    place.folders.at(-2) === 'src' && place.folders.at(-1)?.endsWith('main') ? 'source' : java.roleOf(place),
  mayBeTest: java.mayBeTest,
  testAffix: /(?:Tests?|IT|Spec)$/,
  load: async () => (await import('./index.ts')).kotlin,
};
