import type { Extractors } from '../language.ts';
import { suppressionsIn } from '../tooling/suppressions.ts';

const DIRECTIVES = { cues: ['nolint'], pattern: /\/\/ ?nolint(?::all\b|\b(?!:))/g };

export const toolingFacts: Extractors = { suppressions: (source) => suppressionsIn(source, DIRECTIVES) };
