import type { Extractors, Language, Source } from './language.ts';

/** Gives a language the facts about tests. Their reader is large, and no source file needs it. */
export function withTests(language: Language, load: () => Promise<{ testFacts: Extractors }>): Language {
  let loaded: Extractors = {};
  const isSource = ({ role }: Source) => role === 'source';
  return {
    ...language,
    async loadTestReader() {
      loaded = (await load()).testFacts;
    },
    facts: {
      tests: (source) => (isSource(source) ? [] : loaded.tests?.(source)),
      testsFollowing: (source) => (isSource(source) ? () => [] : loaded.testsFollowing?.(source)),
      untilFirstTest: (source) => (isSource(source) ? [] : loaded.untilFirstTest?.(source)),
      globalMocks: (source) => loaded.globalMocks?.(source),
      ...language.facts,
    },
  };
}
