import type { Extractors } from '../language.ts';
import { easingsIn } from '../tooling/easings.ts';
import { suppressionsIn } from '../tooling/suppressions.ts';

const DIRECTIVES = {
  cues: ['suppress(', 'ktlint-disable', 'nosonar'],
  pattern:
    /@(?:file:)?Suppress\([^()]{0,200}?"(?:all|ALL|warnings|ktlint|detekt:all)"[^()]{0,200}\)|\/[/*] ?(?:NOSONAR|ktlint-disable(?=\s*(?:$|\*\/)))|(?<rules>@file:Suppress\([^()]{1,400}\))|(?<class>^@Suppress\([^()]{1,200}\)(?=\n(?:[a-z]+ )*class ))/gm,
};

const EASINGS = {
  print: { cues: ['println', 'printStackTrace'], pattern: /(?<!\.)\bprintln\(|\.printStackTrace\(\)/g },
  timeout: { cues: ['imeout'], pattern: /[tT]imeout\w*(?: = |\()(\d[\d_ *]*)/g },
};

export const toolingFacts: Extractors = {
  suppressions: (source) => suppressionsIn(source, DIRECTIVES),
  easings: (source) => easingsIn(source, EASINGS),
};
