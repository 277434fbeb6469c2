import type { Test } from '../../core/facts/tests.ts';
import type { Source } from '../language.ts';
import { newEntry, passModifiersOn } from './entries.ts';
import type { Reading } from './frame.ts';
import { fileScope } from './scope.ts';
import { markPreconditions } from './set-up.ts';
import type { TestLanguage } from './test-language.ts';
import { visit } from './walk.ts';

/** Reads the tests of a file in any language. */
export function readTests(source: Source, language: TestLanguage): Test[] {
  if (!source.text || (source.role !== 'test' && !language.hasInlineTests?.(source.text))) return [];
  const file = newEntry('suite', '', [], 1);
  const reading: Reading = {
    language,
    visit,
    tests: [file],
    inlined: new Set(),
    assertionFree: new Set(),
    harmless: new Set(),
    counting: new Set(),
    ahead: new Map(),
    handedOn: new Map(),
  };
  const scope = fileScope(source, language);
  visit(source.tree().root, { reading, scope, test: file, owner: file, guards: [], stack: [] }, false);
  passModifiersOn(file, reading.tests.slice(1));
  for (const test of reading.tests) settle(test, reading);
  return reading.tests;
}

/** Applies what could be known only once the whole test had been read. */
function settle(test: Test, { harmless, counting }: Reading): void {
  const isCounted = counting.has(test);
  test.checksOtherwise ||= isCounted;
  markPreconditions(test);
  for (const assertion of test.assertions) {
    assertion.arms = assertion.guards.flatMap((guard) => (harmless.has(guard) ? guard.condition : []));
    assertion.guards = assertion.guards.filter((guard) => !harmless.has(guard));
    // Where assertions are counted, `ok(true)` checks that its line is reached.
    if (isCounted && assertion.vacuous) assertion.vacuous = 'in effect';
  }
}
