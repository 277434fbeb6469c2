import type { Import } from '../../core/facts/modules.ts';
import type { Extractors, Source } from '../language.ts';
import { exportsOf } from './exports.ts';

const MENTION = /\b(?:from|import|require)[\s(]{0,200}['"`]/g;

export const moduleFacts: Extractors = {
  imports,
  exports: (source) => exportsOf(source.tree().root),
};

/** The text says where to look, and the tree whether that is code. */
function imports({ folded, tree }: Source): Import[] {
  return [...folded.matchAll(MENTION)].flatMap((match) => {
    const keyword = tree().root.at(match.index);
    const literal = tree().root.at(match.index + match[0].length - 1).parent;
    const isCode = keyword.type === keyword.text || (keyword.type === 'identifier' && keyword.text === 'require');
    if (!isCode || !literal?.type.endsWith('string')) return [];
    const specifier = literal.text.slice(1, -1);
    return { specifier, name: specifier, line: literal.line };
  });
}
