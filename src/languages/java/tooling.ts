import type { Extractors } from '../language.ts';
import { suppressionsIn } from '../tooling/suppressions.ts';

const DIRECTIVES = {
  cues: ['"all"', 'pmd', 'checkstyle', 'nosonar'],
  pattern:
    /@SuppressWarnings\([^()]{0,200}?"(?:all|PMD|checkstyle:all)"[^()]{0,200}\)|\/[/*]\s*(?:NOSONAR|NOPMD|CHECKSTYLE[:. ]OFF(?=\s*(?:$|\*\/)))/gim,
};

export const toolingFacts: Extractors = { suppressions: (source) => suppressionsIn(source, DIRECTIVES) };
