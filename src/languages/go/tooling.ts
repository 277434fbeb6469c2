import type { Extractors } from '../language.ts';
import { easingsIn } from '../tooling/easings.ts';
import { suppressionsIn } from '../tooling/suppressions.ts';
import { tampering } from './harness.ts';

const DIRECTIVES = {
  cues: ['nolint', 'lint:file-ignore'],
  pattern:
    /\/\/ ?(?:nolint(?::all\b|\b(?!:))|(?<rules>nolint:[\w,]+(?=.*\n(?:\/\/.*\n)*package )|lint:file-ignore \S+))/g,
};

const EASINGS = {
  print: {
    cues: ['Print', 'println('],
    pattern: /\bfmt\.Print(?:ln|f)?\(|\bprintln\(|\bfmt\.Fprint\w*\(os\.Stderr, "\[?DEBUG/g,
  },
  timeout: {
    cues: ['time.'],
    pattern:
      /(?:time\.After\(|WithTimeout\(.*?, |Eventually\(.*?, |\}, |[tT]imeout\w* :?= )([\d *]*time\.[A-Z]\w+[\d *]*)/g,
  },
};

export const toolingFacts: Extractors = {
  suppressions: (source) => suppressionsIn(source, DIRECTIVES),
  easings: (source) => easingsIn(source, EASINGS),
  tampering,
};
