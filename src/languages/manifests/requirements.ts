import type { Dependency } from '../../core/facts/tooling.ts';
import { markerFaults } from '../code/markers.ts';
import type { Language, Source } from '../language.ts';
import { requirement } from './python-tools.ts';

export const requirements: Language = { facts: { syntaxFaults: markerFaults, dependencies } };

function dependencies({ text }: Source): Dependency[] {
  // A compiled file follows from another manifest, where the addition is reported.
  if (/^\s+# via\b/m.test(text)) return [];
  return text.split('\n').flatMap((line, index) => requirement(line.trim().replace(/^#.*/, ''), index + 1));
}
