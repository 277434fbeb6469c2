import type { Extractors } from '../language.ts';
import { suppressionsIn } from '../tooling/suppressions.ts';

const DIRECTIVES = {
  cues: ['ignore', 'noqa', 'pylint'],
  pattern:
    /#[ \t]*(?:(?<types>(?:type|pyright|ty): ?ignore\b(?!\[)|mypy: ?ignore-errors)|(?:(?:ruff|flake8): ?)?noqa\b(?! ?:)|pylint: ?(?:skip-file|disable=all\b))/gi,
};

export const toolingFacts: Extractors = { suppressions: (source) => suppressionsIn(source, DIRECTIVES) };
