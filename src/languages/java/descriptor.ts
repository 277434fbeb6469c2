import type { Place } from '../../core/roles.ts';
import { baseName } from '../../core/text.ts';
import type { Descriptor } from '../language.ts';

const isTestName = ({ stem }: Place) => /.(?:Tests?|TestCase|[a-z\d]IT)$/.test(stem);

export const java: Descriptor = {
  family: 'java',
  ends: ['.java'],
  isTestName,
  roleOf({ folders }) {
    const sourceSet = (folders.at(-2) === 'src' && folders.at(-1)) || '';
    if (sourceSet === 'main') return 'source';
    return sourceSet === 'it' || sourceSet.endsWith('test') ? 'test' : undefined;
  },
  mayBeTest: isTestName,
  testAffix: /(?:Tests?|IT)$/,
  runsUnderAnyName: (path, text) => baseName(path).startsWith('Test') || text.includes('abstract class'),
  load: async () => (await import('./index.ts')).java,
};
