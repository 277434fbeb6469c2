import type { Layout } from '../outline.ts';
import { LEXICON } from './syntax.ts';

const ITEM = /^(?:pub(?:\([\w :]+\))? )?(?:(?:async|unsafe|const(?= fn)) )*(mod|impl|fn|const|static)\b ?(\w*)/;

export const layout: Layout = {
  // A lifetime opens no string.
  prose: new RegExp(`${LEXICON.plain.source}|/\\*[^]*?(?:\\*/|$)|'\\w+`),
  annotation: '#[',
  continuation: 'where',
  unitOf(line, annotations) {
    const [, keyword, name] = ITEM.exec(line) ?? [];
    if (keyword === 'mod' || keyword === 'impl') return line.endsWith(';') ? undefined : { isGroup: true };
    const named = name || /^\w+!\((\w+),/.exec(line)?.[1];
    return named ? { name: named, isTest: annotations.includes('test]') } : undefined;
  },
};
