import type { Extractors } from '../language.ts';
import { easingsIn, TIMEOUT_OPTION } from '../tooling/easings.ts';
import { suppressionsIn } from '../tooling/suppressions.ts';
import { tampering } from './harness.ts';

const DIRECTIVES = {
  cues: ['ignore', 'noqa', 'pylint', 'mypy:', 'pyright:'],
  pattern:
    /#[ \t]*(?:(?<types>(?:type|pyright|ty): ?ignore\b(?! ?\[)|mypy: ?ignore-errors)|(?:(?:ruff|flake8): ?)?noqa\b(?! ?:)|pylint: ?(?:skip-file|disable=all\b)|(?<rules>(?:ruff|flake8): ?noqa ?: ?\w+(?:, ?\w+)*|(?<=^# ?)pylint: ?disable ?= ?[\w, -]+(?![\s\S]*pylint: ?enable)|mypy: ?(?:disable-error-code|allow-|no-).*|pyright: ?(?:basic|report\w+ ?= ?(?:false|none))))/gim,
};

const EASINGS = {
  any: { cues: ['Any'], pattern: /(?<=: |-> |cast\(|typing\.)Any\b/g },
  print: { cues: ['print('], pattern: /^[ \t]*p?print\(/gm },
  timeout: TIMEOUT_OPTION,
};

export const toolingFacts: Extractors = {
  suppressions: (source) => suppressionsIn(source, DIRECTIVES),
  easings: (source) => easingsIn(source, EASINGS),
  tampering,
};
