import type { SyntaxNode } from '../../core/syntax.ts';
import { setting } from '../../runners/setting.ts';
import type { Language, Source } from '../language.ts';
import { python } from '../python/index.ts';
import { requirement } from './python-tools.ts';

/** `conftest.py` and `setup.py`: Python that holds settings. */
export const script: Language = {
  grammar: 'python',
  loadTestReader: python.loadTestReader,
  facts: {
    ...python.facts,
    dependencies: (source) =>
      stringsUnder(source, /^\w+_requires?\b/i).flatMap(({ text, line }) => requirement(text, line)),
    runner: (source) => ({
      addsToRun: true,
      settings: stringsUnder(source, /^collect_ignore/)
        // What is ignored under a condition may be for another platform.
        .filter(({ isTopLevel }) => isTopLevel)
        .map(({ text, line }) => setting('exclude', 'collect_ignore', text, line)),
    }),
  },
};

/** The strings, keys aside, of the statements and keyword arguments that start with this name. */
function stringsUnder(source: Source, name: RegExp) {
  const isValue = ({ parent }: SyntaxNode) => parent?.fieldName !== 'key';
  return source
    .tree()
    .root.find('expression_statement', 'keyword_argument')
    .filter(({ text }) => name.test(text))
    .flatMap((holder) =>
      holder
        .find('string_content')
        .filter(isValue)
        .map(({ text, line }) => ({ text, line, isTopLevel: holder.parent?.type === 'module' })),
    );
}
