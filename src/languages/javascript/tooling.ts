import type { Extractors } from '../language.ts';
import { easingsIn, TIMEOUT_OPTION } from '../tooling/easings.ts';
import { suppressionsIn } from '../tooling/suppressions.ts';
import { tampering } from './harness.ts';

const DIRECTIVES = {
  cues: [
    '@ts-ignore',
    '@ts-nocheck',
    'lint-disable',
    'lint:disable',
    'lint-ignore',
    'biome-ignore',
    'nosonar',
    '/* eslint ',
  ],
  pattern:
    /\/[/*][/*\s]{0,40}(?:(?<types>@ts-(?:ignore|nocheck)\b)|(?:(?:es|ox)lint-disable(?:-next-line|-line)?|tslint:disable(?:-next-line|-line)?|deno-lint-ignore(?:-file)?)(?=[ \t]*(?:$|--)|\s*\*\/)|biome-ignore(?:-all|-start)? lint(?=:)|NOSONAR\b|(?<rules>(?:es|ox)lint-disable\s+[\w@/-]+(?:,\s*[\w@/-]+)*(?![\s\S]*lint-enable)|eslint [\w@/-]+: *\[?["']?(?:off|0)["']?|(?:biome-ignore-all|deno-lint-ignore-file) [\w/-]+))/gm,
};

const EASINGS = {
  any: { cues: [' any', '<any'], pattern: /(?<=\bas |: |[<,|] ?)any\b(?=[[\]>,;)=|]| [=|{]|$)/gm },
  print: { cues: ['console.'], pattern: /\bconsole\.(?:log|debug|dir|trace)\(/g },
  timeout: {
    cues: [...TIMEOUT_OPTION.cues, '00)'],
    // Also the last argument of a test.
    pattern: /timeout\w*["']?[ \t]*[(:=][ \t]*(\d[\d_.* \t]*)|^[ \t]*\}, (\d[\d_]*)\)/gim,
  },
};

export const toolingFacts: Extractors = {
  suppressions: (source) => suppressionsIn(source, DIRECTIVES),
  easings: (source) => easingsIn(source, EASINGS),
  tampering,
};
