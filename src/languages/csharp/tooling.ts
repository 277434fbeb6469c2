import type { Extractors } from '../language.ts';
import { easingsIn } from '../tooling/easings.ts';
import { suppressionsIn } from '../tooling/suppressions.ts';

const DIRECTIVES = {
  cues: ['warning disable', '#nullable', 'resharper disable all', 'nosonar'],
  pattern:
    /#pragma warning disable(?=[ \t]*(?:\/\/|$))|\/\/ ?(?:ReSharper disable All\b|NOSONAR)|(?<types>#nullable disable\b)|(?<rules>#pragma warning disable \w+(?:, ?\w+)*\b(?![\s\S]*#pragma warning restore))/gm,
};

const EASINGS = {
  print: { cues: ['Console.Write'], pattern: /\bConsole\.Write(?:Line)?\(/g },
  timeout: { cues: ['imeout'], pattern: /[tT]imeout\w*(?: = |\()(?:TimeSpan\.From\w+\()?(\d[\d_ *]*)/g },
};

export const toolingFacts: Extractors = {
  suppressions: (source) => suppressionsIn(source, DIRECTIVES),
  easings: (source) => easingsIn(source, EASINGS),
};
