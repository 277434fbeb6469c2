import type { Extractors } from '../language.ts';
import { easingsIn } from '../tooling/easings.ts';
import { suppressionsIn } from '../tooling/suppressions.ts';
import { tampering } from './harness.ts';

const DIRECTIVES = {
  cues: ['@suppresswarnings', 'pmd', 'checkstyle', 'nosonar'],
  pattern:
    /@SuppressWarnings\([^()]{0,200}?"(?:all|PMD|checkstyle:all)"[^()]{0,200}\)|\/[/*]\s*(?:NOSONAR|NOPMD|CHECKSTYLE[:. ]OFF(?=\s*(?:$|\*\/)))|(?<class>^@SuppressWarnings\((?!"(?:serial|deprecation)"\))[^()]{1,200}\))/gim,
};

const EASINGS = {
  print: { cues: ['System.', 'printStackTrace'], pattern: /\bSystem\.(?:out|err)\.print|\.printStackTrace\(\)/g },
  timeout: {
    cues: ['imeout', 'atMost'],
    pattern: /(?:[tT]imeout\w*(?: = |\((?:value = )?)|atMost\()(?:(?:Duration\.)?of\w+\()?(\d[\d_ *]*)/g,
  },
};

export const toolingFacts: Extractors = {
  suppressions: (source) => suppressionsIn(source, DIRECTIVES),
  easings: (source) => easingsIn(source, EASINGS),
  tampering,
};
