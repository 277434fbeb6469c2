import type { Extractors } from '../language.ts';
import { easingsIn } from '../tooling/easings.ts';
import { suppressionsIn } from '../tooling/suppressions.ts';
import { ofProduct } from './product.ts';

const DIRECTIVES = {
  cues: ['allow('],
  pattern:
    /#!?\[allow\([^()]{0,200}?\b(?:warnings|clippy::all)\b[^()]{0,200}\)\]|(?<rules>^#!\[allow\([^()]{1,400}\)\])/gm,
};

const EASINGS = { print: { cues: ['println!', 'dbg!'], pattern: /\b(?:e?println|dbg)!\(/g } };

export const toolingFacts: Extractors = {
  suppressions: (source) => suppressionsIn(source, DIRECTIVES),
  easings: ofProduct((source) => easingsIn(source, EASINGS)),
};
