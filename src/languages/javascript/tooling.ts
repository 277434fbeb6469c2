import type { Extractors } from '../language.ts';
import { suppressionsIn } from '../tooling/suppressions.ts';

const DIRECTIVES = {
  cues: ['@ts-ignore', '@ts-nocheck', 'lint-disable', 'lint:disable', 'lint-ignore', 'biome-ignore', 'nosonar'],
  pattern:
    /\/[/*][/*\s]{0,40}(?:(?<types>@ts-(?:ignore|nocheck)\b)|(?:(?:es|ox)lint-disable(?:-next-line|-line)?|tslint:disable(?:-next-line|-line)?|deno-lint-ignore(?:-file)?)(?=[ \t]*(?:$|--)|\s*\*\/)|biome-ignore(?:-all|-start)? lint(?=:)|NOSONAR\b)/gm,
};

export const toolingFacts: Extractors = { suppressions: (source) => suppressionsIn(source, DIRECTIVES) };
