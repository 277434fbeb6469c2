import type { Test } from '../../core/facts/tests.ts';
import type { Source } from '../language.ts';
import type { Dialect } from './dialect.ts';
import { handDown, newEntry } from './entries.ts';
import type { Gathered } from './frame.ts';
import { fileScope } from './scope.ts';
import { walk } from './walk.ts';

/** Reads the tests of a file in any language, given its dialect. */
export function readTests(source: Source, dialect: Dialect): Test[] {
  if (source.role !== 'test' || !source.text) return [];
  const file = newEntry('suite', '', [], 1);
  const gathered: Gathered = {
    tests: [file],
    inlined: new Set(),
    barren: new Set(),
    lifted: new Set(),
    planned: new Set(),
  };
  const scope = fileScope(source, dialect);
  walk(source.tree().root, { gathered, scope, test: file, owner: file, guards: [], stack: [] });
  handDown(file, gathered.tests.slice(1));
  for (const test of gathered.tests) settle(test, gathered);
  return gathered.tests;
}

/** Applies what could be known only once the whole test had been read. */
function settle(test: Test, { lifted, planned }: Gathered): void {
  const isCounted = planned.has(test);
  test.checksOtherwise ||= isCounted;
  for (const assertion of test.assertions) {
    if (lifted.size > 0) assertion.guards = assertion.guards.filter((guard) => !lifted.has(guard));
    // Where assertions are counted, `ok(true)` checks that its line is reached.
    if (isCounted && assertion.vacuous) assertion.vacuous = 'in effect';
  }
}
