import type { Change } from '../../../core/check.ts';
import { groupBy, surplus } from '../../../core/collections.ts';
import type { Assertion, Test } from '../../../core/facts/tests.ts';
import { calleeWords, wordsIn } from '../../../core/words.ts';
import { isOnOneThing, type MatchedAssertion, repeatsIn, saysLittle } from './assertions.ts';
import { compareChange } from './elsewhere.ts';
import { type Lookup, lookup, remembered } from './matching.ts';
import { assertionWords } from './words.ts';

/** What has taken the place of one old test: its successor, and the tests that its assertions moved to. */
export interface Heirs {
  kept: Lookup<MatchedAssertion>;
  /** Their assertions that the old test did not have in those words. */
  changed: Lookup<Assertion>;
  /** Those that succeed none of the old test's, or one about something else. */
  fresh: readonly Assertion[];
  freshWith: Lookup<Assertion>;
  /** How many assertions they have that succeed none, less those that the old test lost. */
  balance: number;
  /** The calls that they make and the old test did not. */
  newCalls: Lookup<string>;
}

const spellingOf = ({ matcher, written, expected }: Assertion) => `${calleeWords(matcher)} ${written} ${expected}`;
const calleeOf = (call: string) => calleeWords(call).at(-1) ?? '';

/** One name may stand for another value now, of which something else is expected. */
function isAboutSomethingElse({ before, after }: MatchedAssertion): boolean {
  const isRebound = before.written === after.written && before.subject !== after.subject;
  return !isOnOneThing(before, after) || (isRebound && before.expected !== after.expected);
}

export const heirsOf = remembered((change: Change<'tests'>) => {
  const { tick } = change;
  const comparison = compareChange(change);
  const successors = new Map(comparison.pairs.map(({ before, after }) => [before, after]));
  const keptBy = groupBy(comparison.kept, ({ tests }) => tests.before);
  const arrivals = groupBy(
    comparison.kept.filter(({ tests }) => successors.get(tests.before) !== tests.after),
    ({ tests }) => tests.after,
  );
  const lostBy = groupBy(comparison.lost, ({ test }) => test);
  const gainedBy = groupBy(comparison.gained, ({ test }) => test);

  return remembered((test: Test): Heirs => {
    const kept = keptBy.get(test) ?? [];
    const successor = successors.get(test);
    const heirs = [...new Set([...(successor ? [successor] : []), ...kept.map(({ tests }) => tests.after)])];
    const gained = heirs
      .flatMap((heir) => gainedBy.get(heir) ?? [])
      .flatMap(({ test, assertion }) => (assertion.vacuous || repeatsIn(test).has(assertion) ? [] : assertion));
    const strangers = kept.filter((pair) => isAboutSomethingElse(pair) && !saysLittle(pair.after));
    // A test that was merged into this one may bring its own check of the same subject.
    const subjects = new Set(lostBy.get(test)?.map(({ assertion }) => assertion.written));
    const rivals = ((successor && arrivals.get(successor)) ?? []).filter(({ after }) => subjects.has(after.written));
    const fresh = [...gained, ...[...strangers, ...rivals].map(({ after }) => after)];
    const changed = surplus(successor?.assertions ?? fresh, test.assertions, spellingOf);
    return {
      kept: lookup(kept, ({ before }) => assertionWords(before), tick),
      changed: lookup(changed, assertionWords, tick),
      fresh,
      freshWith: lookup(fresh, assertionWords, tick),
      balance: gained.filter(({ incidental }) => !incidental).length - (lostBy.get(test)?.length ?? 0),
      newCalls: lookup(surplus(successor?.calls ?? [], test.calls, calleeOf), wordsIn, tick),
    };
  });
});
