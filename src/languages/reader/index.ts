import type { Test } from '../../core/facts/tests.ts';
import type { Extractors, Source } from '../language.ts';
import { newEntry, passModifiersOn } from './entries.ts';
import { follower } from './foreign.ts';
import type { Reading } from './frame.ts';
import { fileScope } from './scope.ts';
import { markPreconditions } from './set-up.ts';
import type { TestLanguage } from './test-language.ts';
import { visit } from './walk.ts';

const SET_UP_FILE = /(?:conftest|setup)[^/]*$/i;

/** Reads the tests of a file in any language. */
export function testFactsIn(language: TestLanguage): Extractors {
  const holdsTests = ({ role, text }: Source) => text && (role === 'test' || language.hasInlineTests?.(text));
  return {
    tests: (source) => (holdsTests(source) ? readTests(source, language) : []),
    testsFollowing: (source) => (names) => (holdsTests(source) ? readTests(source, language, visit, names) : []),
    untilFirstTest: (source) => (holdsTests(source) ? readTests(source, language, visitUntilTest()) : []),
    globalMocks(source) {
      if (source.role === 'source' || !SET_UP_FILE.test(source.path)) return undefined;
      const [file] = source.text ? readTests(source, language) : [];
      return file?.modifiers.filter(({ effect }) => effect === 'mock') ?? [];
    },
  };
}

/** Production code is what tests are about, and is never read as a part of them. */
export function testCode(source: Source | undefined): Source[] {
  return source && source.role !== 'source' ? [source] : [];
}

function visitUntilTest(): Reading['visit'] {
  let hasTest = false;
  return (node, frame, dropped) => {
    hasTest ||= frame.reading.tests.at(-1)?.kind === 'test';
    return hasTest ? [] : visit(node, frame, dropped);
  };
}

function readTests(source: Source, language: TestLanguage, visitor = visit, followed?: ReadonlySet<string>): Test[] {
  const scope = fileScope(source, language);
  const file = newEntry('suite', '', [], 1);
  const reading: Reading = {
    language,
    visit: visitor,
    follow: followed && follower(followed, scope.file, language),
    tests: [file],
    inlined: new Set(),
    assertionFree: new Set(),
    harmless: new Set(),
    harmlessExits: new Map(),
    counting: new Set(),
    ahead: new Map(),
    meantToThrow: new Set(),
    handedOn: new Map(),
  };
  visit(source.tree().root, { reading, scope, test: file, owner: file, guards: [], stack: [] }, false);
  passModifiersOn(file, reading.tests.slice(1));
  for (const test of reading.tests) settle(test, reading);
  file.checksOtherwise ||= language.mayHideTests?.(source.text) === false;
  return reading.tests;
}

/** Applies what could be known only once the whole test had been read. */
function settle(test: Test, { harmless, harmlessExits, counting }: Reading): void {
  const isCounted = counting.has(test);
  test.checksOtherwise ||= isCounted;
  markPreconditions(test);
  for (const [index, assertion] of test.assertions.entries()) {
    const exits = harmlessExits.get(test)?.filter(({ firstAssertion }) => firstAssertion <= index) ?? [];
    const around = assertion.guards.filter((guard) => harmless.has(guard));
    assertion.arms = [...around, ...exits].map(({ condition }) => condition);
    // The compiler checks a type whether or not the code runs.
    assertion.guards = assertion.subject.endsWith(':type')
      ? []
      : assertion.guards.filter((guard) => !harmless.has(guard));
    // Where assertions are counted, `ok(true)` checks that its line is reached.
    if (isCounted && assertion.vacuous) assertion.vacuous = 'in effect';
  }
}
