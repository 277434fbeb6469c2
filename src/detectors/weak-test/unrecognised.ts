import type { Change } from '../../core/check.ts';
import { Undecidable } from '../../core/errors.ts';
import type { Test } from '../../core/facts/tests.ts';
import { hasTestName } from '../../languages/roles.ts';

/** A file that runners take for a test, and in which none is found, is written for a framework that is not known. */
export function requireKnownTests({ before, after }: Change<'tests'>): void {
  const showsTests = (tests: readonly Test[] = []) => tests.some(isEvidence);
  // A file that lost all its tests has findings to show for it.
  if (showsTests(after.facts.tests) || showsTests(before.facts.tests)) return;
  if (after.facts.tests.length === 0 || !hasTestName(after.path) || showsTests(after.whole().untilFirstTest)) return;
  throw new Undecidable('no test in it is of a form that Vigía knows');
}

/** A script asserts outside any test, and a class may inherit all of its tests. */
function isEvidence({ kind, assertions, bases = [], checksOtherwise }: Test): boolean {
  if (kind !== 'suite') return kind === 'test';
  return bases.length > 0 || Boolean(checksOtherwise) || assertions.length > 0;
}
